import { ALWAYS } from "../../../logic/diagram.js";
import { PURE_METHODS } from "../../../logic/operations.js";
import { negateSource, pathOf } from "../../../logic/terms.js";
import type { Condition } from "../../../model/condition.js";
import { ts, type TS } from "../../compiler.js";
import type { Machine } from "../state/machine.js";
import { fromJson } from "../values/runtime-fields.js";
import { operatorOf, sourceOf, unwrap } from "../../syntax.js";
import { truth } from "../values/truth.js";
import type { Value } from "../values/values.js";

const OPPOSITES = new Map(
  Object.entries({ "===": "!==", "!==": "===", "==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">" }),
);
const LONG_TEST = 44;

/** Source text names a value only in the root, and not while a loop gives its variables one value after another. */
function isSpelledOut(m: Machine): boolean {
  return m.frame.role === "root" && !m.frame.row;
}

function givenNameOf(m: Machine, condition: Condition): string | undefined {
  const phrase = m.logic.phraseOf(condition);
  const inner = phrase?.kind === "not" ? phrase.of : phrase;
  return inner?.kind === "name" ? inner.text : undefined;
}

function negationOf(node: TS.Expression): string {
  const opposite = ts.isBinaryExpression(node) ? OPPOSITES.get(operatorOf(node)) : undefined;
  return opposite && ts.isBinaryExpression(node)
    ? `${sourceOf(node.left)} ${opposite} ${sourceOf(node.right)}`
    : negateSource(sourceOf(node));
}

function isConnective(node: TS.Expression): boolean {
  if (ts.isPrefixUnaryExpression(node) || ts.isConditionalExpression(node)) return true;
  if (ts.isCallExpression(node)) return ts.isIdentifier(node.expression) && node.expression.text === "Boolean";
  return ts.isBinaryExpression(node) && !OPPOSITES.has(operatorOf(node)) && operatorOf(node) !== "in";
}

/** A call that a test of the root makes can be set as it is spelled. One with arguments is not worth listing. */
function answerGiven(m: Machine, node: TS.Expression): Value | undefined {
  if (m.reach.follow !== "all" || !ts.isCallExpression(node) || !isSpelledOut(m) || m.frame.repeating > 0)
    return undefined;
  const name = sourceOf(node).replaceAll("?.", ".");
  if (ts.isPropertyAccessExpression(node.expression) && PURE_METHODS.has(node.expression.name.text)) return undefined;
  m.trace.inputs.set(name, name);
  if (node.arguments.length > 0) m.trace.externals.add(name);
  return m.reach.given?.has(name) ? fromJson(m, m.reach.given.get(name)) : undefined;
}

/** When an expression is truthy. The condition is printed as that expression from now on. */
export function truthAt(m: Machine, expression: TS.Expression, value: Value): Condition {
  let node = unwrap(expression);
  while ((ts.isAwaitExpression(node) || ts.isYieldExpression(node)) && node.expression) node = unwrap(node.expression);
  const holds = truth(m, answerGiven(m, node) ?? value);
  if (holds <= ALWAYS || !isSpelledOut(m) || isConnective(node) || givenNameOf(m, holds) !== undefined) return holds;
  const isHelperCall = ts.isCallExpression(node) && value.kind === "boolean" && m.trace.calls.at(-1)?.node === node;
  const isCompound = ts.isIdentifier(node) && (m.logic.phraseOf(holds)?.size ?? 0) > 1;
  m.logic.name(holds, sourceOf(node), negationOf(node), { define: isHelperCall || isCompound });
  return holds;
}

function labelled(m: Machine, value: Value, name: string): Value {
  if (value.kind !== "runtime" || /^[\w$]+$/.test(value.label ?? "") || pathOf(value.term) !== undefined) return value;
  if (value.term.op !== "unknown") return m.frame.role === "root" ? { ...value, label: name } : value;
  return { ...value, term: { ...value.term, label: name }, label: m.frame.role === "root" ? name : undefined };
}

/** Lets a variable's name stand for a value that has no short formula. */
export function nameVariable(m: Machine, name: TS.Identifier, value: Value): Value {
  if (m.guide) return m.guide.bound(m, name, value);
  const declaration = name.parent;
  if (value.kind === "boolean" && isSpelledOut(m) && ts.isVariableDeclaration(declaration) && declaration.initializer) {
    const holds = truthAt(m, declaration.initializer, value);
    const isLong = (m.logic.phraseOf(holds)?.size ?? 0) > 1 || (givenNameOf(m, holds)?.length ?? 0) > LONG_TEST;
    const isConst = (declaration.parent.flags & ts.NodeFlags.Const) !== 0;
    if (isLong && isConst) m.logic.name(holds, name.text, `!${name.text}`, { define: true });
  }
  if (
    value.kind === "runtime" &&
    value.term.op === "unknown" &&
    isSpelledOut(m) &&
    m.frame.repeating === 0 &&
    ts.isVariableDeclaration(declaration)
  ) {
    // The result of a call that is not followed can be set by the name of its variable.
    m.trace.inputs.set(name.text, name.text);
    m.trace.externals.add(name.text);
    if (m.reach.given?.has(name.text)) return fromJson(m, m.reach.given.get(name.text));
  }
  return ts.isParameter(declaration) ? value : labelled(m, value, name.text);
}
