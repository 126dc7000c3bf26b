import type { Atlas, CopyView } from "../../../model/atlas.js";
import { markWords } from "../../../prose/word-diff.js";
import { shortPaths } from "../../short-names.js";
import { visible } from "../../visible.js";
import { count, list, oneLine, place } from "../../wording.js";
import { element, fill, type Child } from "./dom.js";
import { badge, disclosure, muted, searchableList, textBox } from "./widgets.js";

const MAX_OPEN = 3;

export function copiesView({ copies: groups }: Atlas): Child {
  return searchableList({
    noun: "group",
    items: groups,
    searchText: ({ title, copies }) => [title, ...copies.map((copy) => copy.prompt)].join(" "),
    draw: (group) => {
      const prompts = [...new Set(group.copies.map((copy) => copy.prompt))];
      const summary = [
        firstDiffering(group) < 0 ? badge("note", "identical") : badge("warning", "differ"),
        element("b", {}, group.title),
        muted(`${count(group.copies.length, "copy", "copies")} in ${list(prompts.map(shortPaths(prompts)), 3)}`),
      ];
      return disclosure(summary, () => sideBySide(group), groups.length <= MAX_OPEN);
    },
  });
}

function firstDiffering({ copies }: CopyView): number {
  const texts = copies.map((copy) => oneLine(copy.text));
  return texts.findIndex((text) => text !== texts[0]);
}

/** Two panes, each of which can show any of the copies. */
function sideBySide(group: CopyView): HTMLElement {
  const short = shortPaths(group.copies.map((copy) => copy.path));
  const pane = (label: string, first: number): { choice: HTMLSelectElement; box: HTMLElement } => {
    const options = group.copies.map((copy) =>
      element("option", {}, visible(place({ ...copy, path: short(copy.path) }))),
    );
    const choice = element("select", { "aria-label": label }, options);
    choice.selectedIndex = first;
    choice.addEventListener("change", draw);
    return { choice, box: textBox() };
  };
  const [left, right] = [pane("Left copy", 0), pane("Right copy", Math.max(1, firstDiffering(group)))];
  draw();
  return element(
    "div",
    { class: "panes" },
    [left, right].map(({ choice, box }) => element("div", {}, choice, box)),
  );

  function draw(): void {
    const [a = "", b = ""] = [left, right].map(({ choice }) => group.copies[choice.selectedIndex]?.text);
    fill(left.box, withOwnWordsMarked(a, b, "del"));
    fill(right.box, withOwnWordsMarked(b, a, "ins"));
  }
}

function withOwnWordsMarked(text: string, other: string, tag: "del" | "ins"): Child {
  return markWords(other, text).map((run) =>
    run.kind === "added" ? element(tag, {}, run.text) : run.kind === "same" && run.text,
  );
}
