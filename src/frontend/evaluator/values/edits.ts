import type { Condition } from "../../../model/condition.js";
import type { Machine } from "../state/machine.js";
import { either } from "./choices.js";
import { type Arm, type Constant, isString, type Text, text, type Value } from "./values.js";

type Words = Constant & { value: string };

/** Where a piece starts within the words that it was cut from. */
function startIn(whole: Words, piece: Value | undefined): number | undefined {
  const isCut = isString(piece) && piece.node === whole.node && piece.file === whole.file;
  return isCut && piece.offset !== undefined && whole.offset !== undefined ? piece.offset - whole.offset : undefined;
}

/** The words in as many parts as their edited form has: what was kept, and between those what was replaced. */
function cutLike(whole: Words, { parts }: Text): Text | undefined {
  const cuts: Value[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const [start, next] = [startIn(whole, parts[at]), startIn(whole, parts[at + 2])];
    if (start === undefined || (at === 0 && start !== 0)) return undefined;
    const end = start + (parts[at] as Words).value.length;
    cuts.push(parts[at]!);
    if (at === parts.length - 1) return end === whole.value.length ? text(cuts) : undefined;
    cuts.push({ ...whole, value: whole.value.slice(end, next), offset: whole.offset! + end });
  }
  return undefined;
}

/**
 * `when ? edited : old` for a template in which a slot was filled. The choice is made at the slot, not over the whole
 * text, so that a run of guarded fillings stays linear. Undefined if the two are not forms of one template.
 */
export function withEdit(m: Machine, when: Condition, edited: Value, old: Value, arm: Arm): Value | undefined {
  const isAlike = (a: Value, b: Value | undefined): b is Text =>
    a.kind === "text" &&
    b?.kind === "text" &&
    a.parts.length === b.parts.length &&
    a.prompt === b.prompt &&
    a.refilled === b.refilled &&
    a.trimmed === b.trimmed;
  const merge = (after: Value, before: Value): Value => {
    m.step();
    if (after === before || after.kind !== "text") return either(m, when, after, before, [arm]);
    const like = isString(before) ? cutLike(before, after) : before;
    if (!isAlike(after, like)) return either(m, when, after, before, [arm]);
    return text(
      after.parts.map((part, at) => merge(part, like.parts[at]!)),
      after,
    );
  };
  const isTemplate = edited.kind === "text" && edited.prompt !== undefined && isAlike(edited, old);
  return isTemplate ? merge(edited, old) : undefined;
}
