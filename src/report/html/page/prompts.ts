import { groupBy } from "../../../model/groups.js";
import type { Atlas } from "../../../model/atlas.js";
import type { Finding, MapPrompt, Place } from "../../../model/results.js";
import { count, EFFECTS, number, SEVERITIES } from "../../wording.js";
import { element, fill, type Child } from "./dom.js";
import { findingCard } from "./findings.js";
import { badge, disclosure, idLabel, markedText, muted, searchBox, textBox } from "./widgets.js";

interface Row {
  prompt: MapPrompt;
  findings: Finding[];
  text: string;
  view: HTMLTableRowElement;
}

const STATUS_ORDER = ["dead", "live", "convention"];
const REVEAL = "reveal-prompt";

const gravity = ({ findings }: Row): number =>
  findings.reduce((sum, { severity }) => sum + { error: 1e6, warning: 1e3, note: 1 }[severity], 0);

const COLUMNS: Record<string, (a: Row, b: Row) => number> = {
  Prompt: (a, b) => (a.prompt.id < b.prompt.id ? -1 : 1),
  Status: (a, b) => STATUS_ORDER.indexOf(a.prompt.status) - STATUS_ORDER.indexOf(b.prompt.status),
  Words: (a, b) => b.prompt.words - a.prompt.words,
  Findings: (a, b) => gravity(b) - gravity(a),
};

/** Opens the prompt's row in the table. */
export function promptLink(id: string, label: string): HTMLElement {
  const link = element("button", { type: "button", class: "link", title: id }, label);
  link.addEventListener("click", () => document.dispatchEvent(new CustomEvent(REVEAL, { detail: id })));
  return link;
}

export function promptsView(atlas: Atlas): Child {
  const rows = rowsOf(atlas);
  const body = element("tbody");
  const status = element("span", { class: "muted", role: "status" });
  const filter = (matches: (text: string) => boolean): void => {
    for (const row of rows)
      row.view.hidden = !matches(inText.checked ? `${searchText(row)} ${row.text}` : searchText(row));
    fill(status, `${number(rows.filter((row) => !row.view.hidden).length)} of ${count(rows.length, "prompt")}`);
  };
  const search = searchBox("Search prompts", filter);
  const inText = element("input", { type: "checkbox" });
  inText.addEventListener("change", () => search.dispatchEvent(new Event("input")));
  filter(() => true);

  document.addEventListener(REVEAL, (event) => {
    const row = rows.find(({ prompt }) => prompt.id === (event as CustomEvent<string>).detail);
    if (!row) return;
    search.value = "";
    filter(() => true);
    row.view.querySelector("details")?.setAttribute("open", "");
    row.view.querySelector("summary")?.focus({ preventScroll: true });
    row.view.scrollIntoView({ block: "start" });
  });

  return [
    element("div", { class: "tools" }, search, element("label", {}, inText, " in their text too"), status),
    element("div", { class: "scroller" }, element("table", {}, element("thead", {}, sortingHead(rows, body)), body)),
  ];
}

function sortingHead(rows: readonly Row[], body: HTMLElement): HTMLElement {
  const cells = Object.entries(COLUMNS).map(([name, compare]) => {
    const button = element("button", { type: "button" }, name);
    const cell = element("th", { scope: "col" }, button);
    const usual = name === "Words" || name === "Findings" ? "descending" : "ascending";
    const sort = (): void => {
      const reversed = cell.ariaSort === usual;
      for (const other of cell.parentElement?.children ?? []) other.ariaSort = null;
      cell.ariaSort = reversed === (usual === "ascending") ? "descending" : "ascending";
      fill(
        body,
        rows.toSorted((a, b) => (reversed ? compare(b, a) : compare(a, b))).map((row) => row.view),
      );
    };
    button.addEventListener("click", sort);
    if (name === "Status") sort();
    return cell;
  });
  return element("tr", {}, cells);
}

function searchText({ prompt, findings }: Row): string {
  const rules = findings.map(({ rule, severity }) => `${rule} ${severity}`);
  return [prompt.id, prompt.status, prompt.kind, prompt.convention?.host ?? "", ...rules].join(" ");
}

function rowsOf({ map, texts, findings }: Atlas): Row[] {
  const sources = new Map(texts.map((source) => [source.prompt, source]));
  const sites = findings.flatMap((finding) => [finding, ...finding.related].map((at: Place) => ({ at, finding })));
  const sitesByPath = new Map(groupBy(sites, ({ at }) => at.path).map((inFile) => [inFile[0].at.path, inFile]));
  return map.prompts.map((prompt) => {
    const { text = "", endLine = prompt.line } = sources.get(prompt.id) ?? {};
    const inside = ({ line }: Place): boolean => prompt.kind === "file" || (line >= prompt.line && line <= endLine);
    const own = [
      ...new Set(
        sitesByPath
          .get(prompt.path)
          ?.filter(({ at }) => inside(at))
          .map(({ finding }) => finding),
      ),
    ];
    return { prompt, findings: own, text, view: rowView(prompt, own, text) };
  });
}

function rowView(prompt: MapPrompt, findings: readonly Finding[], text: string): HTMLTableRowElement {
  const { convention } = prompt;
  const about = convention
    ? `${convention.host}: ${EFFECTS[convention.effect]}`
    : `${prompt.kind}, line ${prompt.line}`;
  const details = disclosure(idLabel(prompt.id), () => [
    element("p", {}, muted(about)),
    findings.map(findingCard),
    textBox(markedText(text)),
  ]);
  const badges = SEVERITIES.map((severity) => {
    const found = findings.filter((finding) => finding.severity === severity).length;
    return found > 0 && badge(severity, count(found, severity));
  });
  const cells = [details, badge(prompt.status), number(prompt.words), badges];
  return element(
    "tr",
    {},
    cells.map((cell) => element("td", {}, cell)),
  );
}
