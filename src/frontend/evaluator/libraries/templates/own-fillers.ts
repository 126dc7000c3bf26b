import { NEVER } from "../../../../logic/diagram.js";
import { findSlots } from "../../../../prose/placeholders.js";
import type { TS } from "../../../compiler.js";
import type { Frame, Machine } from "../../state/machine.js";
import { FlatText } from "../../values/flat-text.js";
import { stringOf } from "../../values/text.js";
import { type List, promptsIn, type Value } from "../../values/values.js";
import type { Filling } from "../text-notes.js";
import { spotAt } from "./source.js";

/** Notes that code has searched a prompt for its slots. */
export function noteListedSlots(m: Machine, template: Value, found: unknown): void {
  if (promptsIn([template]).length === 0 || !Array.isArray(found)) return;
  const source = new FlatText(template);
  const slots = findSlots(source.characters)
    .filter(({ text, name }, index, all) => found.includes(text) && all.findIndex((it) => it.name === name) === index)
    .map((slot) => ({ ...spotAt(source, slot), name: slot.name, isSupplied: false }));
  if (slots.length > 0) m.trace.notes.listedSlots.push({ slots, when: m.reached, frame: m.frame });
}

function isWithin(frame: Frame | undefined, outer: Frame): boolean {
  return frame !== undefined && (frame === outer || isWithin(frame.caller, outer));
}

/** Notes which of the listed slots, whole or by name, are sure to pass a `filter`. */
export function noteKeptSlots(m: Machine, { items }: List, node: TS.Node): void {
  for (const listed of m.trace.notes.listedSlots) {
    const when = m.logic.and(listed.when, m.reached);
    if (when === NEVER || !isWithin(listed.frame, m.frame)) continue;
    const kept = items.filter((item) => m.logic.implies(when, item.when)).map(({ value }) => stringOf(value));
    const slots = listed.slots.filter(({ text, name }) => kept.includes(text) || kept.includes(name));
    listed.kept = { slots, when, node, frame: m.frame };
  }
}

/** A filler that picks some of a prompt's slots, and then never returns, throws because it has no values for them. */
export function refusedFillings({ trace, logic }: Machine): Filling[] {
  return trace.notes.listedSlots.flatMap(({ kept }) => {
    if (!kept || kept.slots.length === 0) return [];
    const { slots, when, node, frame } = kept;
    const ends = [frame.path, ...frame.returns.map((result) => result.when)];
    return ends.every((end) => logic.excludes(when, end))
      ? [{ call: node, supplier: frame.caller?.node, prompt: slots[0]!.prompt, slots, keys: new Map() }]
      : [];
  });
}
