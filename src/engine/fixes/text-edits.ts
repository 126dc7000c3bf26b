import { createScanner, findNodeAtOffset, parseTree } from "jsonc-parser";
import { deletion, type Edit, editBetween } from "../../model/fix.js";
import { offsetsIn } from "../../model/positions.js";
import type { Span } from "../../model/span.js";

/** Deletes the entry of a JSON list that starts where the span does, and its comma. Comments around it stay. */
export function withoutEntry(text: string, span: Span): Edit[] {
  const [start] = offsetsIn(text)(span) ?? [];
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const entry = tree && start !== undefined ? findNodeAtOffset(tree, start) : undefined;
  if (!entry || entry.offset !== start || entry.parent?.type !== "array") return [];

  const end = entry.offset + entry.length;
  const own = commaAfter(text, end);
  if (own === end) return [deletion(span.path, text, start, end + 1)];
  const siblings = entry.parent.children ?? [];
  const previous = siblings[siblings.indexOf(entry) - 1];
  const comma = own ?? (previous && commaAfter(text, previous.offset + previous.length));
  const removal = deletion(span.path, text, start, end);
  return comma === undefined ? [removal] : [removal, editBetween(span.path, text, comma, comma + 1, "")];
}

function commaAfter(text: string, offset: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** Puts `name` in the place of the span, if that is a single name, bare or in quotes. */
export function renamed(text: string, span: Span, name: string): Edit[] {
  const [start, end] = offsetsIn(text)(span) ?? [0, 0];
  const [, open, old] = /^([\\`"']*)([\w.:-]+)[\\`"']*$/.exec(text.slice(start, end)) ?? [];
  if (open === undefined || old === undefined || old === name) return [];
  return [editBetween(span.path, text, start + open.length, start + open.length + old.length, name)];
}
