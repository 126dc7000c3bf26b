import { ALWAYS } from "../../../logic/diagram.js";
import { ts, type TS } from "../../compiler.js";
import { callFunction, type CallSite } from "../core/calls.js";
import { addItems } from "./list-methods.js";
import type { Machine } from "../state/machine.js";
import { certainLength } from "../core/members.js";
import { isReference } from "../../syntax.js";
import { stringOf } from "../values/text.js";
import { type Item, list, type List, UNDEFINED, type Value } from "../values/values.js";

export function numberOf(value: Value): number | undefined {
  if (value.kind === "runtime") return value.external === "Infinity" ? Infinity : undefined;
  return value.kind === "constant" && typeof value.value === "number" ? value.value : undefined;
}

export function slice(m: Machine, owner: List, name: string, { args }: CallSite): Value | undefined {
  if (name === "slice" && args.length === 0) return { ...owner, items: [...owner.items], frame: m.frame };
  const bounds = args.map(numberOf);
  if (certainLength(m, owner) < owner.items.length || bounds.includes(undefined)) return undefined;
  return name === "at"
    ? (owner.items.at(bounds[0] ?? 0)?.value ?? UNDEFINED)
    : list(m.frame, owner.items.slice(...bounds));
}

export function withItem(m: Machine, owner: List, { args: [index, value] }: CallSite): Value | undefined {
  const at = index && numberOf(index);
  if (!value || at === undefined || !Number.isInteger(at) || at < 0 || at >= certainLength(m, owner)) return undefined;
  return list(m.frame, owner.items.with(at, { ...owner.items[at]!, value }));
}

/** `pop` or `shift`, where the same item goes on every run. */
export function takeEnd(m: Machine, owner: List, name: "pop" | "shift", node: TS.Node): Value | undefined {
  const isSure = m.frame.repeating === owner.frame.repeating && changesEverywhere(m, owner, node);
  if (!isSure || !owner.items.every(({ when, many }) => when === ALWAYS && !many)) return undefined;
  return owner.items[name]()?.value ?? UNDEFINED;
}

/** The items in their new order, if that is the same on every run. */
export function reordered(
  m: Machine,
  { items }: List,
  name: string,
  { node, args: [compare] }: CallSite,
): Item[] | undefined {
  if (/reverse/i.test(name)) return items.toReversed();
  let isKnown = items.every(({ many }) => !many);
  const order = ({ value: a }: Item, { value: b }: Item): number => {
    const [first, second] = [stringOf(a), stringOf(b)];
    const [isFirstAbsent, isSecondAbsent] = [a, b].map((it) => it.kind === "constant" && it.value === undefined);
    if (isFirstAbsent || isSecondAbsent) return Number(isFirstAbsent) - Number(isSecondAbsent);
    if (!compare && first !== undefined && second !== undefined) return Number(first > second) - Number(first < second);
    const result = isKnown && compare?.kind === "function" ? callFunction(m, compare, [a, b], node, true) : undefined;
    isKnown = result?.kind === "constant";
    return result?.kind === "constant" ? Number(result.value) : 0;
  };
  const sorted = items.toSorted(order);
  return isKnown ? sorted : undefined;
}

/** Whether a change in place is seen on every path that can still see the list. */
export function changesEverywhere(m: Machine, owner: List, node: TS.Node): boolean {
  const callee = ts.isCallExpression(node) ? node.expression : undefined;
  const isTemporary = callee && ts.isPropertyAccessExpression(callee) && !isReference(callee.expression);
  return (isTemporary && owner.frame === m.frame) || m.reachedWithin(owner.frame) === ALWAYS;
}

/** A `splice` that only inserts, at a known place. */
export function insert(m: Machine, owner: List, { node, args: [start, count], items }: CallSite): Value | undefined {
  const at = start?.kind === "constant" ? Number(start.value) : NaN;
  if (!(at >= 0 && at <= certainLength(m, owner)) || !count || stringOf(count) !== "0") return undefined;
  const rest = owner.items.splice(at);
  addItems(m, owner, items.slice(2), node);
  owner.items = owner.items.concat(rest);
  return list(m.frame, []);
}
