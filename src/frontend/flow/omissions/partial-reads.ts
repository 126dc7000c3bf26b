import { ASKING_METHODS, CHAT_ROLES } from "../../../knowledge/request-shapes.js";
import { REPORTING_METHODS } from "../../../knowledge/value-flow.js";
import { oneOf } from "../../../knowledge/words.js";
import type { Span } from "../../../model/span.js";
import { ts, type TS } from "../../compiler.js";
import { calleeName } from "../../modules/top-level.js";
import type { Range } from "../../requests/graph.js";
import { spanOf } from "../../spans.js";
import { dottedName, isFunction, isWrapper, nameText, sourceOf, unwrapAwaited, walkToMatches } from "../../syntax.js";
import { feedsOf, localOf, usesIn, usesOf } from "../feeds.js";
import { idOf } from "../functions.js";
import { fieldOf, isSystemRole, spellingOf, SYSTEM_KEYS, systemTextsIn, TURN_KEYS } from "./shapes.js";

/** Where a variable's value comes from: the keys of a call's result, of a parameter, or of a list's first item. */
export interface Source extends Range {
  is: "call" | "function" | "object";
  parameter?: number;
  keys: string[];
}

/** A value of which a function reads only some parts, and hands those to a call that may send them. */
export interface PartialRead {
  source: Source;
  /** The fields that are read. Absent for a list of which only items after the first are. */
  fields?: string[];
  span: Span;
  spelling: string;
  call: Range;
  within: string;
  /** The system text that the call has from elsewhere, as it is spelled. */
  otherSystem: string[];
}

/** Stands for any items of a list but the first. */
const LATER = "[later]";
const MAY_SEND = new RegExp(`\\b${oneOf([...TURN_KEYS, ...ASKING_METHODS])}\\b`, "g");

function rangeOf(node: TS.Node): Range {
  return { start: node.getStart(), end: node.end };
}

function outermost(node: TS.Node): TS.Node {
  return isWrapper(node.parent) ? outermost(node.parent) : node;
}

function isPositive(node: TS.Node | undefined): boolean {
  return node !== undefined && ts.isNumericLiteral(node) && Number(node.text) > 0;
}

/** Whether a callback is one comparison of a role, which a system message fails. */
function refusesSystem(callback: TS.Node | undefined): boolean {
  const test = callback && ts.isArrowFunction(callback) ? unwrapAwaited(callback.body) : undefined;
  if (!test || !ts.isBinaryExpression(test) || !/\brole$/.test(dottedName(test.left) ?? "")) return false;
  const operator = test.operatorToken.getText();
  if (operator.startsWith("!=")) return isSystemRole(test.right);
  return operator.startsWith("==") && CHAT_ROLES.has(nameText(test.right) ?? "") && !isSystemRole(test.right);
}

function skipsFirst(method: string, argument: TS.Node | undefined): boolean {
  if (method === "at" || method === "slice") return isPositive(argument) || argument?.getText() === "-1";
  return ["filter", "find", "findLast"].includes(method) && refusesSystem(argument);
}

/** The parts that a pattern takes and its function goes on to use. Undefined if it may take any. */
function partsTaken(pattern: TS.BindingPattern): string[] | undefined {
  const parts = pattern.elements.flatMap((element, index) => {
    if (ts.isOmittedExpression(element) || (ts.isIdentifier(element.name) && usesOf(element).length === 0)) return [];
    if (ts.isArrayBindingPattern(pattern)) return [index > 0 ? LATER : undefined];
    return [element.dotDotDotToken ? undefined : nameText(element.propertyName ?? element.name)];
  });
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

function isLogged(use: TS.Node): boolean {
  const statement = ts.findAncestor(use, ts.isStatement);
  const call = statement && ts.isExpressionStatement(statement) ? statement.expression : undefined;
  if (!call || !ts.isCallExpression(call)) return false;
  return REPORTING_METHODS.has(calleeName(call)) && /console|log/i.test(dottedName(call.expression) ?? "");
}

/** The parts that one use of a variable reads. Undefined if it may read any. */
function partsRead(use: TS.Identifier): string[] | undefined {
  const { parent } = outermost(use);
  if (isLogged(use)) return [];
  if (ts.isVariableDeclaration(parent)) return ts.isIdentifier(parent.name) ? undefined : partsTaken(parent.name);
  if (ts.isElementAccessExpression(parent)) {
    const index = parent.argumentExpression;
    return isPositive(index) || spellingOf(index) === `${use.text}.length-1` ? [LATER] : undefined;
  }
  if (!ts.isPropertyAccessExpression(parent)) {
    const isTest = ts.isIfStatement(parent) || ts.isPrefixUnaryExpression(parent);
    return isTest ? [] : undefined;
  }
  const call = parent.parent;
  if (ts.isCallExpression(call) && call.expression === parent)
    return skipsFirst(parent.name.text, call.arguments[0]) ? [LATER] : undefined;
  return parent.name.text === "length" ? [] : [parent.name.text];
}

function partsOf(holder: TS.NamedDeclaration): string[] | undefined {
  const name = holder.name as TS.BindingName;
  if (!ts.isIdentifier(name)) return partsTaken(name);
  const reads = usesOf(holder).map(partsRead);
  return reads.every((parts) => parts !== undefined) ? reads.flat() : undefined;
}

function sourceOfValue(holder: TS.Node): Source | undefined {
  if (ts.isParameter(holder)) {
    const parameter = holder.parent.parameters.filter(({ name }) => nameText(name) !== "this").indexOf(holder);
    return holder.dotDotDotToken ? undefined : { is: "function", ...rangeOf(holder.parent), parameter, keys: [] };
  }
  if (ts.isBindingElement(holder)) {
    const key = ts.isObjectBindingPattern(holder.parent) ? nameText(holder.propertyName ?? holder.name) : undefined;
    const whole = key === undefined || holder.dotDotDotToken ? undefined : sourceOfValue(holder.parent.parent);
    return whole && { ...whole, keys: [...whole.keys, key!] };
  }
  const value = ts.isVariableDeclaration(holder) && holder.initializer ? unwrapAwaited(holder.initializer) : undefined;
  if (value && ts.isCallExpression(value)) return { is: "call", ...rangeOf(value), keys: [] };
  const first = value && ts.isArrayLiteralExpression(value) ? value.elements[0] : undefined;
  return first && { is: "object", ...rangeOf(unwrapAwaited(first)), keys: [] };
}

/** The arguments, or the fields of them, that would be the text of a request. */
function textsGivenTo(call: TS.CallExpression): TS.Node[] {
  return call.arguments.flatMap((argument, index) => {
    if (ts.isObjectLiteralExpression(argument)) return fieldOf(argument, TURN_KEYS) ?? [];
    return index === 0 && ASKING_METHODS.includes(calleeName(call)) ? argument : [];
  });
}

/** `list[1]` or `list.slice(1)`, for a use of `list`. */
function pickAt(use: TS.Node): TS.Node {
  const { parent } = outermost(use);
  if (ts.isElementAccessExpression(parent)) return parent;
  return ts.isPropertyAccessExpression(parent) && ts.isCallExpression(parent.parent) ? parent.parent : use;
}

function readsFor(call: TS.CallExpression): PartialRead[] {
  const holders = new Map<TS.NamedDeclaration, TS.Identifier>();
  for (const use of feedsOf(textsGivenTo(call)).flatMap(usesIn)) {
    const local = localOf(use);
    for (const holder of local && ts.isBindingElement(local) ? [local, local.parent.parent] : [local])
      if (holder && !holders.has(holder)) holders.set(holder, use);
  }
  let otherSystem: string[] | undefined;
  return [...holders].flatMap(([holder, use]) => {
    const source = sourceOfValue(holder);
    const parts = (source && partsOf(holder)) ?? [];
    const isList = parts.includes(LATER);
    if (!source || parts.length === 0 || parts.some((part) => (isList ? part !== LATER : SYSTEM_KEYS.includes(part))))
      return [];
    const shown = isList ? pickAt(use) : holder.name!;
    return {
      source,
      ...(!isList && { fields: [...new Set(parts)] }),
      span: spanOf(shown),
      spelling: sourceOf(shown),
      call: rangeOf(call),
      within: idOf(ts.findAncestor(call, isFunction)!),
      otherSystem: (otherSystem ??= systemTextsIn(feedsOf([call])).map(spellingOf)),
    };
  });
}

/** The values that may lose their system text on the way to a call. Whether they have any is for the tracer to say. */
export function partialReadsOf(file: TS.SourceFile): PartialRead[] {
  const reads: PartialRead[] = [];
  walkToMatches(file, MAY_SEND, (node) => {
    if (ts.isCallExpression(node)) reads.push(...readsFor(node));
    return !ts.isTypeNode(node);
  });
  return reads;
}
