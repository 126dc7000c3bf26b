import type { TemplateEngine, TemplateSyntax } from "../../../../knowledge/template-engines.js";
import type { Written } from "../../../../prose/templates.js";
import type { TS } from "../../../compiler.js";
import { member } from "../../core/members.js";
import type { Machine } from "../../state/machine.js";
import { distribute, liveOptions } from "../../values/choices.js";
import { cut, FlatText } from "../../values/flat-text.js";
import { asSlotValue, join, placed } from "../../values/text.js";
import { constant, EMPTY, isNullish, isString, leavesOf, text, type Value } from "../../values/values.js";
import { mayHoldAnyText } from "../dollar-signs.js";
import type { Filling, Spot } from "../text-notes.js";

/** One filling of a template, under way. */
export interface Job {
  m: Machine;
  engine: TemplateEngine;
  syntax: TemplateSyntax;
  escapes: boolean;
  /** The call that names the engine, near which helpers and partials are registered. */
  made: TS.Node;
  partials?: Value;
  filling: Filling;
  /** A helper that is not followed has run, and may have changed the data or given its block other data. */
  mayHaveChanged?: boolean;
}

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#x27;",
  "`": "&#x60;",
  "=": "&#x3D;",
};
const SPECIAL = /[&<>"'`=]/g;

export function spotAt(source: FlatText, { index, text: characters }: Written): Spot {
  const { value, start, prompt } = source.leafAt(index) ?? { value: EMPTY, start: 0 };
  return { leaf: value.kind === "constant" ? cut(value, index - start) : value, text: characters, prompt };
}

/** Whether the data is known to have no such key. A key that is written, even with no value, is meant. */
export function lacks(m: Machine, data: Value, name: string): boolean {
  return liveOptions(m, data).every(
    ({ value }) =>
      isNullish(value) || (value.kind === "object" && !value.rest && !value.instanceOf && !value.fields.has(name)),
  );
}

export function valueAt({ m, filling }: Job, owner: Value, path: readonly string[]): Value {
  return path.reduce((value, name) => member(m, value, constant(name), filling.call), owner);
}

function escaped(value: Value): Value {
  if (value.kind === "text") return text(value.parts.map(escaped), value);
  if (value.kind === "choice")
    return { ...value, options: value.options.map((option) => ({ ...option, value: escaped(option.value) })) };
  if (!isString(value) || value.value.search(SPECIAL) === -1) return value;
  return { ...value, value: value.value.replace(SPECIAL, (character) => ENTITIES[character]!), offset: undefined };
}

/** A value as an engine prints it. */
export function shown({ m, filling: { call } }: Job, value: Value, label: string, escapes: boolean): Value {
  const part = distribute(m, value, (option) => {
    if (isNullish(option)) return EMPTY;
    if (option.kind === "list") return join(m, option, constant(","), call);
    const isText = option.kind === "constant" || option.kind === "text" || option.kind === "runtime";
    return isText ? option : m.unknown(label);
  });
  return asSlotValue(placed(m, escapes ? escaped(part) : part, call));
}

/** Notes that a slot shows a key of the data itself. */
export function noteSlot(job: Job, spot: Spot, name: string, data: Value, value: Value, escapes: boolean): void {
  const isChanged =
    mayHoldAnyText(value) || leavesOf(value).some((it) => isString(it) && it.value.search(SPECIAL) >= 0);
  job.filling.slots.push({ ...spot, name, isSupplied: !lacks(job.m, data, name), isEscaped: escapes && isChanged });
}
