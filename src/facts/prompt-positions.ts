import type { Prompt } from "../model/prompt.js";
import type { Span } from "../model/span.js";
import { fact, type Facts } from "./facts.js";

/** One line of text may be wrapped or concatenated over this many source lines. */
const LOOKAHEAD = 40;
/** What the source spells in another way than the text, or may wrap at. */
const RESPELLED = /[‹\\"'`$<>&{}\t]/;

const sourceCache = fact(() => new Map<string, string[]>());
const lineStartCache = new WeakMap<Prompt, number[]>();

/** The source of `length` characters at `index` of a prompt's text, up to the end of their first line. */
export function spanInPrompt(facts: Facts, prompt: Prompt, index: number, length: number): Span {
  const { path } = prompt.span;
  const starts = lineStarts(prompt);
  const row = rowAt(starts, index);
  const lineEnd = (starts[row + 1] ?? prompt.text.length + 1) - 1;
  const wanted = prompt.text.slice(index, Math.min(index + length, lineEnd));
  const on = (line: number, offset: number, width: number): Span => {
    return { path, line, column: offset + 1, endLine: line, endColumn: offset + width + 1 };
  };
  if (prompt.kind === "file" && !prompt.sourceLines) return on(row + 1, index - starts[row]!, wanted.length);

  const lines = linesOf(facts, path);
  const first = prompt.sourceLines?.[row] ?? prompt.span.line;
  const next = prompt.sourceLines?.[row + 1] ?? prompt.owner?.span.endLine ?? Infinity;
  const window = lines.slice(first - 1, Math.min(Math.max(first, next), first + LOOKAHEAD));

  // Several lines of text share a source line when the string spells its line breaks as escapes.
  let firstRow = row;
  while (firstRow > 0 && prompt.sourceLines?.[firstRow - 1] === first) firstRow--;
  const preceding = prompt.text.slice(starts[firstRow], index);

  for (const needle of needlesFor(wanted)) {
    const context = preceding
      .slice(Math.max(preceding.lastIndexOf("\n") + 1, preceding.length - 16))
      .split(RESPELLED)
      .at(-1)!;
    for (const lead of new Set([context, ""])) {
      const earlier = (preceding + needle).split(lead + needle).length - 2;
      const found = occurrence(window, lead + needle, Math.max(0, earlier));
      if (found) return on(first + found.row, found.offset + lead.length, needle.length);
    }
  }
  const line = lines[first - 1] ?? "";
  return on(first, line.length - line.trimStart().length, line.trim().length);
}

/** The line of the source that an offset of a prompt's text begins on, without reading the source. */
export function lineInPrompt(prompt: Prompt, index: number): number {
  const row = rowAt(lineStarts(prompt), index);
  return prompt.sourceLines?.[row] ?? (prompt.kind === "file" ? row + 1 : prompt.span.line);
}

/** The text itself, then ever shorter starts of it. */
function needlesFor(wanted: string): Set<string> {
  const plain = wanted.split(RESPELLED, 1)[0]!;
  const starts = [plain, plain.split(" ", 4).join(" ")].filter((start) => start.length >= 4);
  return new Set([wanted, ...starts].filter((needle) => needle !== ""));
}

function occurrence(lines: string[], needle: string, skipped: number): { row: number; offset: number } | undefined {
  for (const [row, line] of lines.entries()) {
    for (let offset = line.indexOf(needle); offset >= 0; offset = line.indexOf(needle, offset + needle.length)) {
      if (skipped-- === 0) return { row, offset };
    }
  }
  return undefined;
}

function linesOf(facts: Facts, path: string): string[] {
  const cache = sourceCache(facts);
  if (!cache.has(path)) {
    const content = facts.snapshot.read(path);
    cache.set(path, "text" in content ? content.text.split("\n") : []);
  }
  return cache.get(path)!;
}

function lineStarts(prompt: Prompt): number[] {
  let starts = lineStartCache.get(prompt);
  if (!starts) {
    lineStartCache.set(prompt, (starts = [0]));
    for (let at = prompt.text.indexOf("\n"); at >= 0; at = prompt.text.indexOf("\n", at + 1)) starts.push(at + 1);
  }
  return starts;
}

function rowAt(starts: number[], index: number): number {
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (starts[middle]! <= index) low = middle;
    else high = middle - 1;
  }
  return low;
}
