import { ALWAYS, NEVER } from "../../../logic/diagram.js";
import type { Condition } from "../../../model/condition.js";
import { ts, type TS } from "../../compiler.js";
import { choose, either } from "../values/choices.js";
import { evaluate } from "./expressions.js";
import type { Machine } from "../state/machine.js";
import { truthAt } from "./naming.js";
import type { Scope } from "../state/scope.js";
import { dottedName, operandsOf } from "../../syntax.js";
import { branchOn, inArm } from "./tests.js";
import { nullish } from "../values/truth.js";
import { boolean, constant, type Option, type Value } from "../values/values.js";
import { withFallback } from "./variables.js";

/** In `(test && PROMPT) || …`, the operand is an arm of a choice. */
function guardedOperand(m: Machine, scope: Scope, { left, right }: TS.BinaryExpression): Value {
  const test = branchOn(m, scope, left);
  if (test.holds === NEVER) return constant(false);
  const value = m.under(test.holds, () => inArm(m, test, () => evaluate(m, scope, right)));
  return either(m, test.holds, value, constant(false), [inArm(m, test, () => m.armFor(right, value))]);
}

function guardsPrompt(m: Machine, node: TS.Expression): node is TS.BinaryExpression {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.AmpersandAmpersandToken) return false;
  return m.frame.role === "root" && m.reach.carriers.has(dottedName(node.right) ?? "");
}

/** `a || b`, `a && b` and `a ?? b` as values. */
export function shortCircuit(m: Machine, scope: Scope, node: TS.BinaryExpression): Value {
  const { kind } = node.operatorToken;
  const operands = operandsOf(node, kind);
  const options: Option[] = [];
  let open = ALWAYS;
  for (const [index, operand] of operands.entries()) {
    const isLast = index === operands.length - 1;
    const isArm = kind === ts.SyntaxKind.BarBarToken && !isLast && guardsPrompt(m, operand);
    const value = m.under(open, () => (isArm ? guardedOperand(m, scope, operand) : evaluate(m, scope, operand)));
    const [first] = options;
    if (isLast && index === 1 && first?.value.kind === "runtime" && kind === ts.SyntaxKind.QuestionQuestionToken) {
      const merged = withFallback(m, first.value, open, value);
      if (merged.kind === "runtime") return merged;
    }
    if (isLast && value.kind === "boolean") truthAt(m, operand, value);
    const stops = isLast ? ALWAYS : stopsAt(m, kind, operand, value);
    const when = m.logic.and(open, stops);
    if (!isLast && kind !== ts.SyntaxKind.AmpersandAmpersandToken && m.frame.role === "root")
      m.trace.fallbacks.push({ node: operand, holds: stops });
    const isFalse = kind === ts.SyntaxKind.AmpersandAmpersandToken && !isLast && value.kind === "boolean";
    // One helper that chooses is a router of its own, but among several it is the chain that chooses.
    const isChosenHere =
      isLast || value.kind !== "choice" || (operands.length > 2 && operands.slice(0, -1).every(ts.isCallExpression));
    const arm = isChosenHere ? m.armFor(operand, value) : undefined;
    options.push({ when, value: isFalse ? constant(false) : value, arm });
    open = m.logic.and(open, m.logic.not(stops));
    if (open === NEVER) break;
  }
  if (
    options.every(
      ({ value }) => value.kind === "boolean" || (value.kind === "constant" && typeof value.value === "boolean"),
    )
  ) {
    if (kind === ts.SyntaxKind.BarBarToken)
      return boolean(m.logic.any(options.map(({ value }, at) => truthAt(m, operands[at]!, value))));
  }
  return choose(m, options);
}

export function stopsAt(m: Machine, operator: TS.SyntaxKind, operand: TS.Expression, value: Value): Condition {
  if (operator === ts.SyntaxKind.QuestionQuestionToken) return m.logic.not(nullish(m, value));
  const holds = truthAt(m, operand, value);
  return operator === ts.SyntaxKind.BarBarToken ? holds : m.logic.not(holds);
}
