import type { Condition } from "../../../model/condition.js";
import { ts, type TS } from "../../compiler.js";
import type { CallSite } from "../core/calls.js";
import { changesIn, MUTATORS } from "./changes.js";
import { either } from "../values/choices.js";
import { forgetChangingFields, selfAt } from "../core/classes.js";
import type { Machine } from "./machine.js";
import { disturb, ownField } from "../core/members.js";
import { field, forgetFields, forgetSurroundings } from "../values/runtime-fields.js";
import { type Binding, type Scope } from "./scope.js";
import { declarationsOf } from "../../modules/scopes.js";
import { hasModifier, isFunction, isReference, isWrapper } from "../../syntax.js";
import { append, isTextual, labelOf } from "../values/text.js";
import {
  contentsOf,
  EMPTY,
  type Fields,
  isNullish,
  optionsOf,
  type Runtime,
  runtime,
  type Value,
} from "../values/values.js";

/** Names that promise a change, to the arguments or to state that the caller cannot see. */
const CHANGING_VERB =
  /^(?:apply|set|update|refresh|(?:re)?load|reset|init(?:iali[sz]e)?|config(?:ure)?|sync|ensure|patch|mutate|sort|switch|assign|override|migrate)(?![a-z])/;

const SETTINGS_NAME = /config|setting|option|flag|state|feature/i;

export function promisesChange(verb: string): boolean {
  return CHANGING_VERB.test(verb) && !MUTATORS.has(verb);
}

function loosen(m: Machine, value: Value, when: Condition, name: string, depth = 0): void {
  if (value.kind === "list") value.items.push({ when, value: m.unknown(name, [], { hidden: true }), many: "spread" });
  if (value.kind === "object") {
    value.rest ??= m.unknown(name);
    for (const [key, old] of value.fields) {
      if (old.kind !== "constant" && old.kind !== "boolean") continue;
      value.fields.set(
        key,
        either(m, m.logic.and(when, m.maybe(`changed(${name})`)), m.unknown(`${name}.${key}`), old),
      );
    }
  }
  if (value.kind !== "list" && value.kind !== "text" && depth < 2) {
    for (const inner of contentsOf(value)) loosen(m, inner, when, name, depth + 1);
  }
}

/** A function of the running code that is not bound yet: a hoisted one, or one that was passed over. */
function localFunction(start: Scope, name: string): Value | undefined {
  for (let scope: Scope | undefined = start; scope && !scope.isStatic; scope = scope.parent) {
    const declaration = declarationsOf(scope.container).get(name);
    const node = declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : declaration;
    if (node) return isFunction(node) ? { kind: "function", node, scope } : undefined;
  }
  return undefined;
}

/** A variable, or a field of `this`, that some code names. */
function slotOf(m: Machine, scope: Scope, name: string, code: TS.Node): Pick<Binding, "value" | "frame"> | undefined {
  if (!name.startsWith("this.")) return scope.find(name);
  const self = selfAt(m, scope, code);
  const key = name.slice("this.".length);
  if (self.kind !== "object") return undefined;
  return {
    frame: self.frame,
    get value() {
      return ownField(m, self, key, code);
    },
    set value(value) {
      self.fields.set(key, value);
    },
  };
}

/** Makes the variables that some code changes stand for whatever other runs of that code leave in them. */
export function allowForRepeats(m: Machine, scope: Scope, code: TS.Node, seen = new Set([code])): boolean {
  const { assigned, extended, mutated, stored, called } = changesIn(code);
  let changesAny = false;
  for (const name of new Set([...assigned, ...extended, ...mutated])) {
    const binding = slotOf(m, scope, name, code);
    if (!binding) continue;
    changesAny = true;
    const when = m.reachedWithin(binding.frame);
    const old = binding.value;
    if (assigned.has(name) || (extended.has(name) && !isTextual(old) && old.kind !== "list")) {
      const changed = m.logic.and(when, m.maybe(`changed(${name})`));
      binding.value = either(m, changed, m.unknown(name, [], { hidden: isTextual(old) }), old);
    } else if (isTextual(old)) {
      const others = m.unknown(name, [], { hidden: true, filled: true, type: "string" });
      binding.value = append(old, either(m, when, others, EMPTY));
    } else if (old.kind !== "runtime") {
      loosen(m, old, when, name);
    } else if (stored.has(name)) {
      forgetFields(m, old);
    }
  }
  for (const name of called) {
    const helper = scope.find(name)?.value ?? localFunction(scope, name);
    if (helper?.kind !== "function" || seen.has(helper.node)) continue;
    changesAny = allowForRepeats(m, helper.scope, helper.node, seen.add(helper.node)) || changesAny;
  }
  return changesAny;
}

function isMadeForEffect(node: TS.Node): boolean {
  let at = node;
  const passesOn = (parent: TS.Node): boolean =>
    isWrapper(parent) ||
    ts.isVoidExpression(parent) ||
    (ts.isBinaryExpression(parent) && parent.right === at && parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken);
  while (passesOn(at.parent)) at = at.parent;
  const outer = ts.isArrowFunction(at.parent) ? at.parent.parent : at.parent;
  const method =
    ts.isCallExpression(outer) && ts.isPropertyAccessExpression(outer.expression) && outer.expression !== at
      ? outer.expression.name.text
      : "";
  if (/^(?:forEach|map|all|allSettled)$/.test(method)) return isMadeForEffect(outer);
  return ts.isExpressionStatement(at.parent) || ts.isAwaitExpression(at.parent) || ts.isYieldExpression(at.parent);
}

/** What is handed to unknown code may grow, and the run-time objects in it may change. */
function expose(m: Machine, value: Value, node: TS.Node, depth = 0): void {
  for (const { value: option } of optionsOf(value)) {
    if (option.kind === "runtime") forgetFields(m, option);
    if (option.kind === "list" && depth === 0) {
      const added = m.unknown(node, [], { hidden: true });
      option.items.push({ when: m.reachedWithin(option.frame), value: added, many: "spread" });
    }
    if (option.kind !== "object" || depth > 0) continue;
    if (option.rest) forgetFields(m, option.rest);
    option.rest ??= m.unknown(node);
    for (const inner of option.fields.values()) expose(m, inner, node, depth + 1);
  }
}

/** Allows for what a call that is not followed may do to its receiver, its arguments and the state around. */
export function allowForEffects(m: Machine, { node, items }: CallSite, callee: string, receiver?: Value): void {
  const verb = callee.replace(/.*\./, "");
  const isChanging = promisesChange(verb);
  const hasEffects = isChanging || isMadeForEffect(node);
  if (receiver && (hasEffects || MUTATORS.has(verb))) expose(m, receiver, node);
  if (isChanging) forgetSurroundings(m);
  if (!hasEffects || MUTATORS.has(verb)) return;
  for (const { value, node: argument } of items) {
    const isNamed = argument && ts.isExpression(argument) && isReference(argument);
    const isRewritten = isNamed && (isChanging || /^(?:merge|extend|defaults|deep)/.test(verb));
    if (isRewritten && value.kind === "list") disturb(m, value, node);
    else expose(m, value, node);
    if (isRewritten && value.kind === "object") loosen(m, value, m.reachedWithin(value.frame), argument.getText());
  }
}

/** Whether other code may well set the fields of a module's object. */
function isOpenToChange(variable: TS.VariableDeclaration, name: string): boolean {
  if (/^Object\.freeze|as const\b[^}]*$/.test(variable.initializer!.getText())) return false;
  if (changesIn(variable.getSourceFile(), name).passed.has(name)) return true;
  const isExported = hasModifier(variable.parent.parent, ts.SyntaxKind.ExportKeyword);
  return name !== name.toUpperCase() && (isExported || SETTINGS_NAME.test(name));
}

/** Takes switches and empty lists from `state`, down to `depth` levels of objects. */
function openSettings(m: Machine, { fields }: Fields, state: Runtime, depth: number): void {
  for (const [key, value] of fields) {
    const isSwitch = isNullish(value) || (value.kind === "constant" && typeof value.value === "boolean");
    if (isSwitch || (value.kind === "list" && value.items.length === 0)) fields.set(key, field(m, state, key));
    else if (value.kind === "object" && depth > 1)
      openSettings(m, value, runtime({ op: "field", of: state.term, name: key }), depth - 1);
  }
}

/** Leaves to run time what other code may have changed in an object that outlives the root's call. */
export function allowForSharing(m: Machine, shared: Fields, variable: TS.VariableDeclaration, state: Runtime): void {
  const name = labelOf(state);
  if (isOpenToChange(variable, name)) openSettings(m, shared, state, SETTINGS_NAME.test(name) ? 3 : 1);
  for (const value of shared.fields.values())
    if (value.kind === "function") allowForRepeats(m, value.scope, value.node);
  forgetChangingFields(m, shared, state);
}
