import { ASKING_METHODS } from "../../../knowledge/request-shapes.js";
import {
  CACHE_BREAKPOINTS,
  SYSTEM_DESTINATIONS,
  SYSTEM_FIELDS,
  SYSTEM_NAME_PARTS,
  SYSTEM_ROLES,
  TEXT_FIELD_ENDINGS,
  TEXT_FIELDS,
} from "../../../knowledge/text-fields.js";
import { ADDING_METHODS } from "../../../knowledge/value-flow.js";
import { oneOf } from "../../../knowledge/words.js";
import { NEVER } from "../../../logic/diagram.js";
import type { Condition } from "../../../model/condition.js";
import { isProse } from "../../../prose/instructions.js";
import { ts, type TS } from "../../compiler.js";
import { calleeName } from "../../modules/top-level.js";
import { contains, nameText } from "../../syntax.js";
import type { Machine } from "./machine.js";
import { signed } from "../values/authors.js";
import { describe, join, placed } from "../values/text.js";
import type { Emission } from "./trace.js";
import { constant, contentsOf, EMPTY, isString, type List, promptOf, promptsIn, type Value } from "../values/values.js";

type Exit = Pick<Emission, "node" | "destination" | "key" | "external"> & {
  /** Whatever is put there is text for the model, however short. */
  isCollector?: boolean;
};

/** An emission with the argument, or the result, that it is a part of. Its other parts share the same `whole`. */
export type EmittedPart = Emission & { whole?: { value: Value } };

const TEXT_KEY = new RegExp(`^(?:${oneOf(TEXT_FIELDS)}|\\w+${oneOf(TEXT_FIELD_ENDINGS)})$`);
const SYSTEM_KEY = new RegExp(`^${oneOf(SYSTEM_FIELDS)}$|${oneOf(SYSTEM_NAME_PARTS)}`, "i");
const SYSTEM_DESTINATION = new RegExp(`(?:^|\\.)${oneOf(SYSTEM_DESTINATIONS)}$`);
const NESTING_LIMIT = 6;

function allWithin(values: Value[]): Value[] {
  const seen = new Set(values);
  for (const inner of seen) for (const part of contentsOf(inner)) seen.add(part);
  return [...seen];
}

function literalsIn(value: Value): string {
  return allWithin([value]).filter(isString).map(describe).join(" ");
}

function isSystemRole(role: Value | undefined): boolean {
  return isString(role) && SYSTEM_ROLES.includes(role.value);
}

function breakpointsIn(value: Value): number {
  return allWithin([value]).filter((it) => it.kind === "object" && CACHE_BREAKPOINTS.some((key) => it.fields.has(key)))
    .length;
}

/** Notes the blocks after a list's last cache breakpoint, if the request has none outside that list. */
function noteUncached(m: Machine, blocks: List, request: Value): void {
  const count = breakpointsIn(blocks);
  if (
    count === 0 ||
    count < breakpointsIn(request) - breakpointsIn((request.kind === "object" && request.fields.get("tools")) || EMPTY)
  )
    return;
  const values = contentsOf(blocks);
  const later = values.slice(values.findLastIndex((block) => breakpointsIn(block) > 0) + 1);
  for (const value of allWithin(later)) if (value.kind === "text") m.trace.notes.uncached.add(value);
}

export function isSystemKey(key: string | undefined): boolean {
  return key !== undefined && SYSTEM_KEY.test(key);
}

/** In `system: tidy(text)`, the text is the system prompt whatever the call does to it. */
function isSystemField({ parent }: TS.Node): boolean {
  return parent !== undefined && ts.isPropertyAssignment(parent) && isSystemKey(nameText(parent.name));
}

/** Calls back for each piece of text in a value, with the field that holds it. */
export function forEachText(
  m: Machine,
  start: Value,
  visit: (value: Value, when: Condition, key: string | undefined, inSystemPrompt: boolean) => void,
  { when, key }: { when: Condition; key?: string },
): void {
  const enter = (value: Value, guard: Condition, name: string | undefined, system: boolean, depth: number): void => {
    m.step();
    if (guard === NEVER || depth > NESTING_LIMIT) return;
    const holdsObjects = contentsOf(value).some(({ kind }) => kind === "object" || kind === "list");
    if (value.kind === "object" && !value.instanceOf) {
      const isSystem = isSystemRole(value.fields.get("role"));
      for (const [field, inner] of value.fields)
        enter(inner, guard, field, system || isSystem || isSystemKey(field), depth + 1);
    } else if (value.kind === "list" && value.items.length === 2 && isSystemRole(value.items[0]!.value)) {
      enter(value.items[1]!.value, guard, "content", true, depth + 1);
    } else if ((value.kind === "choice" || value.kind === "list") && holdsObjects) {
      if (value.kind === "list") noteUncached(m, value, start);
      for (const option of value.kind === "list" ? value.items : value.options) {
        enter(option.value, m.logic.and(guard, option.when), name, system, depth + 1);
      }
    } else {
      visit(value.kind === "list" ? join(m, value, constant("\n"), m.frame.node) : value, guard, name, system);
    }
  };
  enter(start, when, key, isSystemKey(key), 0);
}

/** Whether a value, held under that key, is text for a model rather than an id or an option. */
export function isMessage(value: Value, key: string | undefined, isCollector = false): boolean {
  if (value.kind === "function" || value.kind === "class" || value.kind === "object")
    return promptOf(value) !== undefined;
  if (promptsIn([value]).length > 0) return true;
  if (key === undefined && value.kind === "runtime" && value.term.op === "unknown") return false;
  if (key === undefined ? isCollector : TEXT_KEY.test(key)) return value.kind !== "constant" || isString(value);
  return isProse(literalsIn(value));
}

/** Whether a helper hands words that are no prompt to a call that can neither send nor collect them: a log line, a command. */
function isOtherWork(m: Machine, exit: TS.Node, value: Value, key: string | undefined): boolean {
  if (!ts.isCallExpression(exit) || contains(m.root, exit) || TEXT_KEY.test(key ?? "")) return false;
  const name = calleeName(exit);
  return !ADDING_METHODS.has(name) && !ASKING_METHODS.includes(name) && promptsIn([signed(value)]).length === 0;
}

/** Notes the text in a value as output: it is stored outside the function, or passed to a call that is not followed. */
export function emit(m: Machine, value: Value, { isCollector, ...exit }: Exit): void {
  const whole = { value };
  const note = (inner: Value, when: Condition, key: string | undefined, inSystemPrompt: boolean): void => {
    if (!isMessage(inner, key, isCollector)) return;
    const arm = m.rootArmFor(exit.node, inner);
    inSystemPrompt ||=
      SYSTEM_DESTINATION.test(exit.destination ?? "") || (key === undefined && isSystemField(exit.node));
    if (!inSystemPrompt && isOtherWork(m, exit.node, inner, key)) return;
    // A builder that gives an object marks the object as its prompt, and not the text that is taken out of it.
    const sent = inSystemPrompt && !contains(m.root, exit.node) ? signed(inner) : inner;
    const part: EmittedPart = { ...exit, value: placed(m, sent, exit.node), when, key, arm, inSystemPrompt, whole };
    m.trace.emissions.push(part);
  };
  forEachText(m, value, note, { when: m.reached, key: exit.key });
}

/** The same, with a way to take it back if the text turns out to go on in another form. */
export function emitForNow(m: Machine, value: Value, exit: Exit): () => void {
  const { emissions } = m.trace;
  const count = emissions.length;
  emit(m, value, exit);
  const own = emissions.slice(count);
  return () => own.forEach((emission) => (emission.when = NEVER));
}
