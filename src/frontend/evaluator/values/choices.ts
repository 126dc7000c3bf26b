import { ALWAYS, NEVER } from "../../../logic/diagram.js";
import type { Condition } from "../../../model/condition.js";
import type { Machine } from "../state/machine.js";
import {
  type Arm,
  boolean,
  EMPTY,
  familyNameOf,
  list,
  type List,
  type Option,
  text,
  totalSize,
  UNDEFINED,
  type Value,
} from "./values.js";

function truthOf(value: Value): Condition | undefined {
  if (value.kind === "boolean") return value.holds;
  if (value.kind !== "constant" || typeof value.value !== "boolean") return undefined;
  return value.value ? ALWAYS : NEVER;
}

/** The place that decided on a value: the inner one, unless only the outer one belongs to the root. */
function decidingArm(outer: Arm | undefined, inner: Arm | undefined): Arm | undefined {
  if (!inner || !outer) return inner ?? outer;
  if (outer.frame.role === "helper") return inner;
  if (inner.frame.role === "helper" || (inner.frame.role === "delegate" && !inner.test && outer.test)) return outer;
  return inner;
}

function flatten(m: Machine, options: readonly Option[]): Option[] {
  const flat: Option[] = [];
  for (const option of options) {
    if (option.when === NEVER) continue;
    if (option.value.kind !== "choice") {
      flat.push(option);
      continue;
    }
    for (const inner of option.value.options) {
      const when = m.logic.and(option.when, inner.when);
      // A family name keeps the arm of the stage that chose it.
      const arm = inner.value.kind === "constant" && inner.arm ? inner.arm : decidingArm(option.arm, inner.arm);
      if (when !== NEVER) flat.push({ when, value: inner.value, arm });
    }
  }
  return flat;
}

function guarded(m: Machine, { when, arm }: Option, parts: Value[]): Value[] {
  if (parts.length === 0) return [];
  const options = [
    { when, arm, value: text(parts, { loose: true }) },
    { when: m.logic.not(when), value: EMPTY },
  ];
  return [{ kind: "choice", options, size: totalSize(parts) }];
}

/** `c ? old + more : old` is `old + (c ? more : "")`, which keeps a run of guarded additions linear. */
function factorText(m: Machine, longer: Option, shorter: Value): Value | undefined {
  const { value } = longer;
  if (value.kind !== "text" || value.prompt !== undefined || value.trimmed) return undefined;
  const isSpliced =
    shorter.kind === "text" && shorter.loose && shorter.prompt === undefined && !value.parts.includes(shorter);
  const core = isSpliced ? shorter.parts : [shorter];
  const start = core.length === 0 ? -1 : value.parts.indexOf(core[0]!);
  if (start === -1 || core.some((part, index) => value.parts[start + index] !== part)) return undefined;
  const around = (parts: Value[]): Value[] =>
    guarded(m, longer, value.loose || parts.length === 0 ? parts : [text(parts)]);
  const parts = [...around(value.parts.slice(0, start)), ...core, ...around(value.parts.slice(start + core.length))];
  return text(parts, { loose: true });
}

function factorList(m: Machine, longer: Option, shorter: Value): List | undefined {
  const { value } = longer;
  if (value.kind !== "list" || shorter.kind !== "list" || shorter.items.length === 0) return undefined;
  const start = value.items.findIndex((item) => item.value === shorter.items[0]!.value);
  const isCore = (index: number): boolean => index >= start && index < start + shorter.items.length;
  const matches = shorter.items.every(({ value: item, when }, index) => {
    const other = value.items[start + index];
    return other?.value === item && other.when === when;
  });
  if (start === -1 || !matches) return undefined;
  const items = value.items.map((item, index) =>
    isCore(index) ? item : { ...item, when: m.logic.and(longer.when, item.when), arm: item.arm ?? longer.arm },
  );
  return list(value.frame, items);
}

function factor(m: Machine, [first, second]: readonly Option[]): Value | undefined {
  if (!first || !second) return undefined;
  return (
    factorText(m, first, second.value) ??
    factorText(m, second, first.value) ??
    factorList(m, first, second.value) ??
    factorList(m, second, first.value)
  );
}

/** One value from options that exclude each other. */
export function choose(m: Machine, candidates: readonly Option[]): Value {
  const possible = candidates.filter(({ when }) => when !== NEVER);
  if (possible.every(({ value }) => value === possible[0]!.value)) return possible[0]?.value ?? UNDEFINED;
  const factored = possible.length === 2 ? factor(m, possible) : undefined;
  if (factored) return factored;
  const options = flatten(m, possible);
  m.step(options.length >> 4);
  if (options.length <= 1) return options[0]?.value ?? UNDEFINED;
  if (options.every(({ value }) => truthOf(value) !== undefined)) {
    return boolean(m.logic.any(options.map(({ when, value }) => m.logic.and(when, truthOf(value)!))));
  }
  return { kind: "choice", options, size: totalSize(options.map(({ value }) => value)) };
}

export function either(
  m: Machine,
  when: Condition,
  value: Value,
  otherwise: Value,
  arms: (Arm | undefined)[] = [],
): Value {
  return choose(m, [
    { when, value, arm: arms[0] },
    { when: m.logic.not(when), value: otherwise, arm: arms[1] },
  ]);
}

/** The options that the current path leaves possible. */
export function liveOptions(m: Machine, value: Value): Option[] {
  if (value.kind !== "choice") return [{ when: ALWAYS, value }];
  const live = value.options.filter(({ when }) => !m.logic.excludes(m.frame.path, when));
  return live.length > 0 ? live : value.options;
}

/** Applies an operation to each option, with its effects under that option's condition. */
export function distribute(m: Machine, value: Value, operate: (value: Value) => Value): Value {
  if (value.kind !== "choice") return operate(value);
  const options = liveOptions(m, value);
  m.step(options.length);
  return choose(
    m,
    options.map((option) => ({ ...option, value: m.under(option.when, () => operate(option.value)) })),
  );
}

/** When a test holds of a value, whichever option it is. */
export function holdsFor(m: Machine, value: Value, test: (value: Value) => Condition): Condition {
  if (value.kind !== "choice") return test(value);
  m.step(value.options.length >> 2);
  return m.logic.any(value.options.map((option) => m.logic.and(option.when, test(option.value))));
}

/** Notes that a choice among names is being used to choose something else. */
export function noteStage(m: Machine, value: Value): void {
  if (value.kind !== "choice") return;
  const frames = new Set<unknown>();
  for (const { arm, value: name } of value.options) {
    if (!arm || familyNameOf(name) === undefined || frames.has(arm.frame)) continue;
    frames.add(arm.frame);
    m.trace.stages.push(arm);
  }
}
