import { positionAt } from "./positions.js";
import type { Span } from "./span.js";

/** Text to put in the place of a span. Its line ends are `\n`, whatever the file's are. */
export interface Edit extends Span {
  text: string;
}

/** One way to mend a finding. Its edits do not overlap, and are applied all together or not at all. */
export interface Fix {
  title: string;
  /** It cannot change which model gets which text, so `--fix` applies it. Editors offer the others too. */
  safe: boolean;
  edits: Edit[];
}

/** The edit that puts `text` between two offsets of a file's text. */
export function editBetween(path: string, source: string, start: number, end: number, text: string): Edit {
  const [first, last] = [positionAt(source, start), positionAt(source, end)];
  return { path, ...first, endLine: last.line, endColumn: last.column, text };
}

/** The edit that deletes a stretch with the spaces beside it, and its lines if nothing else is on them. */
export function deletion(path: string, source: string, start: number, end: number): Edit {
  const before = source.slice(source.lastIndexOf("\n", start - 1) + 1, start);
  const [after = ""] = /^[ \t]*\n?/.exec(source.slice(end)) ?? [];
  const endsLine = after.endsWith("\n") || end + after.length === source.length;
  if (!endsLine) return editBetween(path, source, start, end + after.length, "");
  const kept = before.trimEnd();
  const stop = end + (kept === "" ? after : after.replace("\n", "")).length;
  return editBetween(path, source, start - (before.length - kept.length), stop, "");
}
