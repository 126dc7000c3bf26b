import { diffArrays } from "diff/lib/diff/array.js";
import { renderedFor } from "../../../facts/rendered.js";
import type { Draft, RenderedRequest } from "../../../model/drafts.js";
import type { Role } from "../../../model/requests.js";
import type { Gap } from "../../../model/span.js";
import { estimateTokens } from "../../../prose/token-estimate.js";
import { assumption, count, oneLine, place } from "../../wording.js";
import { element, type Child } from "./dom.js";
import { linkTo } from "./links.js";
import { markedPair, panes } from "./panes.js";
import { badge, bullets, code, disclosure, heading, line, markedText, muted, textBox } from "./widgets.js";

/** A stretch of a message, or a tool. */
interface Part {
  role: Role;
  /** Equal for the parts of two requests that come from the same place. */
  origin: string;
  source: () => Child;
  text: string;
  tokens: number;
}

const PREVIEW_LENGTH = 160;

function partsOf({ messages, tools }: RenderedRequest): Part[] {
  const written = messages.flatMap(({ role, segments }) =>
    segments.map(({ prompt, path, line: at, text }) => ({
      role,
      origin: `${role} ${prompt ?? path}`,
      source: () =>
        prompt === undefined ? code(`${path.split("/").at(-1)}:${at}`) : linkTo("prompts", prompt, undefined, at),
      text,
      tokens: estimateTokens(text),
    })),
  );
  const offered = tools.map(({ name, description, tokens }) => ({
    role: "tool" as const,
    origin: name,
    source: () => linkTo("tools", name),
    text: description,
    tokens,
  }));
  return [...written.filter(({ text }) => text.trim() !== ""), ...offered];
}

function partLine({ role, source, text, tokens }: Part, total: number): HTMLElement {
  return element(
    "span",
    { class: "part" },
    badge("note", role),
    source(),
    element("span", { class: "preview muted" }, oneLine(text.slice(0, PREVIEW_LENGTH))),
    element("meter", { value: `${tokens}`, max: `${total}`, "aria-hidden": "true" }),
    element("span", { class: "tokens" }, count(tokens, "token")),
  );
}

function partView(part: Part, total: number): HTMLElement {
  return disclosure(partLine(part, total), () => textBox(markedText(part.text.replace(/^\n+|\n+$/g, ""))));
}

export function gapsView(gaps: readonly Gap[]): Child {
  return (
    gaps.length > 0 &&
    disclosure(badge("warning", `${count(gaps.length, "place")} could not be followed`), () =>
      bullets(gaps.map((gap) => [code(place(gap)), " ", gap.reason])),
    )
  );
}

function remarks({ assumed, gaps }: RenderedRequest): Child {
  return [
    assumed.length > 0 &&
      disclosure(muted(`${count(assumed.length, "input")} assumed`), () =>
        bullets(assumed.map((each) => code(assumption(each)))),
      ),
    gapsView(gaps),
  ];
}

function size({ tokens, tools }: RenderedRequest, id: string): HTMLElement {
  return element(
    "span",
    { class: "size" },
    element("b", {}, id),
    ` is sent about ${count(tokens, "token")}, with ${count(tools.length, "tool")}.`,
  );
}

/** The messages and tools that one model is sent, part by part. */
export function sentView(draft: Draft, id: string): Child {
  const request = renderedFor(draft, id);
  return [
    line(size(request, id)),
    element(
      "div",
      { class: "parts" },
      partsOf(request).map((part) => partView(part, request.tokens)),
    ),
    disclosure(muted("The messages as one text"), () =>
      request.messages.map(({ role, text, tokens }) => [
        heading(`${role}, ${count(tokens, "token")}`),
        textBox(markedText(text)),
      ]),
    ),
    remarks(request),
  ];
}

/** Pairs the parts that come from the same place, and the runs of other parts between them. */
function aligned(left: readonly Part[], right: readonly Part[]): [Part[], Part[]][] {
  const [ours, theirs] = [[...left], [...right]];
  const originsOf = (parts: readonly Part[]): string[] => parts.map(({ origin }) => origin);
  const pairs: [Part[], Part[]][] = [];
  let run: [Part[], Part[]] | undefined;
  for (const { added, removed, value } of diffArrays(originsOf(left), originsOf(right))) {
    if (added || removed) {
      if (!run) pairs.push((run = [[], []]));
      run[added ? 1 : 0].push(...(added ? theirs : ours).splice(0, value.length));
    } else {
      run = undefined;
      pairs.push(...value.map((): [Part[], Part[]] => [ours.splice(0, 1), theirs.splice(0, 1)]));
    }
  }
  return pairs;
}

function isAlike([[ours], [theirs]]: [Part[], Part[]]): boolean {
  return ours?.origin === theirs?.origin && ours?.text === theirs?.text;
}

/** What two models are sent: the parts that both get once, and the others side by side. */
export function comparisonView(draft: Draft, leftId: string, rightId: string): Child {
  const [left, right] = [renderedFor(draft, leftId), renderedFor(draft, rightId)];
  const total = Math.max(left.tokens, right.tokens);
  const pairs = aligned(partsOf(left), partsOf(right));
  const side = (id: string, parts: readonly Part[], text: HTMLElement): Child =>
    parts.length === 0
      ? muted(`Nothing here for ${id}`)
      : [muted(`For ${id}`), parts.map((part) => partLine(part, total)), text];
  const rows = pairs.map(([ours, theirs]) => {
    if (isAlike([ours, theirs])) return ours.map((part) => partView(part, total));
    const [a, b] = markedPair(textOf(ours), textOf(theirs));
    return panes(side(leftId, ours, a), side(rightId, theirs, b));
  });
  const difference = right.tokens - left.tokens;
  const verdict = pairs.every(isAlike)
    ? "the same request"
    : `${difference < 0 ? "−" : "+"}${count(Math.abs(difference), "token")}`;
  return [
    line(size(left, leftId), size(right, rightId), badge("note", verdict)),
    element("div", { class: "parts" }, rows),
    remarks(left),
  ];
}

function textOf(parts: readonly Part[]): string {
  return parts.map(({ text }) => text.trim()).join("\n\n");
}
