import { deletion, type Edit } from "../../model/fix.js";
import type { Span } from "../../model/span.js";
import { offsetsOf, sourceFileOf, type SourceFile } from "./nodes.js";

/** Deletes the comment at the span, unless that is only a part of one. */
export function withoutComment(file: SourceFile, span: Span): Edit[] {
  const { fileName, text } = file;
  const [start, end] = offsetsOf(file, span);
  if (!/^(?:\/\/.*|\/\*.*\*\/)$/.test(text.slice(start, end))) return [];
  // It may end a longer comment, or keep two words apart.
  const isWhole = sourceFileOf(fileName, text.slice(0, start) + text.slice(end)) !== undefined;
  return isWhole && !/^\w\w$/.test(text.charAt(start - 1) + text.charAt(end))
    ? [deletion(fileName, text, start, end)]
    : [];
}
