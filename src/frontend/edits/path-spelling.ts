import { posix } from "node:path";
import type { Edit } from "../../model/fix.js";
import type { Span } from "../../model/span.js";
import { ts } from "../compiler.js";
import { editIn, nodeAround, nodesIn, type SourceFile } from "./nodes.js";

/** Rewrites the strings at the span that spell the end of the path `wanted`, so that they lead to `meant`. */
export function respeltPath(file: SourceFile, span: Span, wanted: string, meant: string): Edit[] {
  const around = nodeAround(file, span);
  const holder = ts.findAncestor(around, (node) => ts.isStatement(node)) ?? around;
  const strings = nodesIn(holder, ts.isStringLiteralLike);
  const last = strings.findLast(({ text }) => posix.basename(text) === posix.basename(wanted));
  if (!last || /["'`\\$]/.test(meant)) return [];

  // In `join(root, "prompts", "a.txt")` each string is a part, so the fault may lie in an earlier one.
  const parts = strings.filter((part) => part.parent === last.parent && part.pos <= last.pos).toReversed();
  const edits: Edit[] = [];
  let [from, to] = [wanted, meant];
  for (const part of parts) {
    const [, lead = "", tail = ""] = /^((?:\.{0,2}\/)*)(.*)$/.exec(part.text) ?? [];
    if (from === to || !`/${from}`.endsWith(`/${tail}`)) break;
    const base = from.slice(0, -tail.length);
    const depth = tail.split("/").length;
    const isLastChance = part === parts.at(-1) || to.startsWith(base);
    const newTail = isLastChance ? posix.relative(`/${base}`, `/${to}`) : to.split("/").slice(-depth).join("/");
    // A bare name may be a package or an alias, above which no path leads.
    if (newTail.startsWith("../") && !lead.startsWith(".")) return [];
    const spelt = newTail.startsWith("../") ? posix.join(lead, newTail) : lead + newTail;
    if (spelt !== part.text) edits.push(editIn(file, part.getStart() + 1, part.end - 1, spelt));
    if (isLastChance) return edits;
    [from, to] = [base.slice(0, -1), to.slice(0, -newTail.length - 1)];
  }
  return from === to ? edits : [];
}
