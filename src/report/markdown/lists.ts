import { firstWhere } from "../../model/sorted.js";
import { paragraphs } from "../markdown-text.js";
import { number, oneLine } from "../wording.js";

/** GitHub refuses a comment of over 65,536 characters. The rest is left for whoever posts it. */
const ALLOWANCE = 64_000;
const MAX_QUOTED_CHARACTERS = 300;
/** So many items of every list go before the rest of any. */
const FIRST_ITEMS = 3;

/** A part of a document whose last items can be left out. */
export interface Cuttable {
  /** For each item, how soon it is cut: the highest rank first. They never fall. */
  ranks: number[];
  draw(kept: number): string;
}

export type Part = string | Cuttable;

/** The document with as many items as fit. Lists of one rank take turns. */
export function fitted(parts: readonly Part[]): string {
  const items = parts
    .flatMap((part) => (typeof part === "string" ? [] : part.ranks.map((rank, at) => ({ part, rank, at }))))
    .sort((a, b) => a.rank - b.rank || a.at - b.at);
  const drawn = (length: number): string => {
    const kept = new Map(items.slice(0, length).map(({ part, at }) => [part, at + 1]));
    return paragraphs(parts.map((part) => (typeof part === "string" ? part : part.draw(kept.get(part) ?? 0))));
  };
  const whole = drawn(items.length);
  return whole.length <= ALLOWANCE
    ? whole
    : drawn(firstWhere([...items.keys()], (index) => drawn(index + 1).length > ALLOWANCE));
}

export function bullets(items: readonly string[], rank: number): Cuttable {
  return {
    ranks: items.map((_, at) => (at < FIRST_ITEMS ? 0 : rank)),
    draw: (kept) =>
      [...items.slice(0, kept), ...(kept < items.length ? [`- … and ${number(items.length - kept)} more`] : [])].join(
        "\n",
      ),
  };
}

export function titled(title: string, list: Cuttable): Part {
  return list.ranks.length === 0 ? "" : { ...list, draw: (kept) => `${title}\n\n${list.draw(kept)}` };
}

export function folded(summary: string, list: Cuttable): Part {
  return list.ranks.length === 0 ? "" : { ...list, draw: (kept) => details(summary, list.draw(kept)) };
}

export function details(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

export function item(title: string, remarks: readonly string[]): string {
  return [`- ${title}`, ...remarks.map((remark) => `  - ${remark}`)].join("\n");
}

export function shorten(text: string): string {
  const characters = [...oneLine(text)];
  return characters.length > MAX_QUOTED_CHARACTERS
    ? `${characters.slice(0, MAX_QUOTED_CHARACTERS).join("")}…`
    : characters.join("");
}
