import { isTractable } from "../logic/regex-cost.js";
import type { Replacement } from "../model/builders.js";
import { findSlots, type SlotSyntax } from "../prose/placeholders.js";

const SAMPLES: [SlotSyntax, string][] = [
  ["dollar-brace", "${name}"],
  ["triple-brace", "{{{name}}}"],
  ["double-brace", "{{name}}"],
  ["brace", "{name}"],
  ["dollar", "$NAME"],
];

function patternOf({ needle }: Replacement): RegExp | undefined {
  // A computed needle is a string or the source of an expression; its braces mean themselves in both.
  const literal = (needle.kind === "computed" ? needle.literals : []).map((part) => part.replace(/\\+s[*?]|\\+/g, ""));
  const computed = literal.map((part) => part.replace(/[$.*+?()[\]{}|^]/g, "\\$&")).join("\\s*[\\w.-]+\\s*");
  const [source, flags] = needle.kind === "regex" ? [needle.text, needle.flags.replace(/[gy]/g, "")] : [computed, ""];
  try {
    return isTractable(source, flags, 200) ? new RegExp(source, flags) : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a `replace` would fill the slot if it met it. */
export function couldFill(replacement: Replacement, slot: string): boolean {
  if (replacement.needle.kind === "string") return replacement.needle.text === slot;
  return patternOf(replacement)?.exec(slot)?.[0] === slot;
}

/** The needle as it would stand in a prompt: `{{x}}` for `/\{\{x\}\}/g`. */
export function spellingOf({ needle }: Replacement): string {
  return needle.kind === "regex" ? needle.text.replace(/\\s[*?]/g, "").replace(/\\([^\w])/g, "$1") : needle.text;
}

/** The kinds of slot that a `replace` is written for. */
export function syntaxesOf(replacement: Replacement): SlotSyntax[] {
  const spelling = spellingOf(replacement);
  const [slot] = findSlots(spelling);
  if (slot?.text === spelling) return [slot.syntax];
  return replacement.needle.kind === "string"
    ? []
    : SAMPLES.filter(([, sample]) => couldFill(replacement, sample)).map(([syntax]) => syntax);
}

/** Whether the needle stands for many slots, as in a generic filler. */
export function isGeneric(replacement: Replacement): boolean {
  return replacement.needle.kind !== "string" && SAMPLES.some(([, sample]) => couldFill(replacement, sample));
}
