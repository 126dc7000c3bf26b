import { ALWAYS, NEVER } from "../../../logic/diagram.js";
import type { Condition } from "../../../model/condition.js";
import { ts, type TS } from "../../compiler.js";
import { evaluate } from "./expressions.js";
import { Frame, type Machine } from "../state/machine.js";
import { truthAt } from "./naming.js";
import type { Scope } from "../state/scope.js";
import { isFunction, operandsOf, operatorOf, unwrap, walk } from "../../syntax.js";
import { isStringSyntax } from "../values/text.js";
import type { TracedTest } from "../state/trace.js";
import type { Arm, Value } from "../values/values.js";
import { holdsFor } from "../values/choices.js";

/** When an expression is truthy. */
export function conditionOf(m: Machine, scope: Scope, expression: TS.Expression): Condition {
  const node = unwrap(expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.ExclamationToken) {
    return m.logic.not(conditionOf(m, scope, node.operand));
  }
  const operator = ts.isBinaryExpression(node) ? node.operatorToken.kind : undefined;
  if (operator === ts.SyntaxKind.BarBarToken)
    return m.logic.any(alternativesOf(m, scope, node).map(({ holds }) => holds));
  if (operator !== ts.SyntaxKind.AmpersandAmpersandToken) return truthAt(m, node, evaluate(m, scope, node));
  let holds = ALWAYS;
  for (const operand of operandsOf(node, operator)) {
    if (holds !== NEVER)
      holds = m.logic.and(
        holds,
        m.under(holds, () => conditionOf(m, scope, operand)),
      );
  }
  return holds;
}

/** Whether a test is false because it asks for a comparison and for its opposite, and not because it is switched off. */
export function negatesItself({ holds, probes, node }: TracedTest): boolean {
  if (holds !== NEVER || !ts.isBinaryExpression(node) || operatorOf(node) !== "&&") return false;
  const last = probes.at(-1);
  if (!last || last.node.pos < node.right.pos || last.node.end > node.end) return false;
  return probes.some((probe) => probe.index === last.index && probe.node !== last.node);
}

/** When an expression is `true` itself, as `switch (true)` asks. A position, a count or a match never is. */
export function strictConditionOf(m: Machine, scope: Scope, expression: TS.Expression): Condition {
  const node = unwrap(expression);
  if (ts.isBinaryExpression(node) && operatorOf(node) === "&&") {
    const left = conditionOf(m, scope, node.left);
    return left === NEVER
      ? NEVER
      : m.logic.and(
          left,
          m.under(left, () => strictConditionOf(m, scope, node.right)),
        );
  }
  if (ts.isBinaryExpression(node) && operatorOf(node) === "||")
    return m.logic.any(alternativesOf(m, scope, node, strictConditionOf).map(({ holds }) => holds));
  const value = evaluate(m, scope, node);
  const mayBeTrue = holdsFor(m, value, (option) => {
    if (option.kind !== "runtime")
      return option.kind === "boolean" || (option.kind === "constant" && option.value === true) ? ALWAYS : NEVER;
    const isMatch = option.term.op === "method" && option.truthy !== undefined;
    return option.type || option.position || isMatch ? NEVER : m.isWary ? m.maybe(node) : ALWAYS;
  });
  return mayBeTrue === NEVER ? NEVER : m.logic.and(truthAt(m, node, value), mayBeTrue);
}

export function alternativesOf(
  m: Machine,
  scope: Scope,
  node: TS.Expression,
  judge = conditionOf,
): TracedTest["alternatives"] {
  const alternatives: TracedTest["alternatives"] = [];
  let open = ALWAYS;
  for (const operand of operandsOf(node, ts.SyntaxKind.BarBarToken)) {
    if (open === NEVER) break;
    const holds = m.under(open, () => judge(m, scope, operand));
    alternatives.push({ node: operand, holds });
    open = m.logic.and(open, m.logic.not(holds));
  }
  return alternatives;
}

/** Runs the test of a branch, and notes it if the branch belongs to the root. */
export function traceTest(m: Machine, node: TS.Node, run: () => TracedTest["alternatives"]): TracedTest {
  const { frame, trace } = m;
  const [firstProbe, firstStage, order] = [trace.probes.length, trace.stages.length, m.next()];
  const reached = m.reached;
  const alternatives = run();
  const test: TracedTest = {
    node,
    row: frame.row,
    frame,
    reached,
    holds: m.logic.any(alternatives.map(({ holds }) => holds)),
    alternatives: alternatives.length > 1 ? alternatives : [],
    parent: frame.test,
    gives: [],
    probes: frame.role === "helper" ? [] : trace.probes.slice(firstProbe),
    secondStage: trace.stages.length > firstStage,
    order,
  };
  if (frame.role !== "helper") trace.tests.push(test);
  return test;
}

export function branchOn(m: Machine, scope: Scope, node: TS.Expression): TracedTest {
  return traceTest(m, unwrap(node), () => alternativesOf(m, scope, node));
}

/** Runs code as the arm of a test. */
export function inArm<Result>(m: Machine, test: TracedTest | undefined, run: () => Result): Result {
  const { frame } = m;
  const outer = frame.test;
  frame.test = test ?? outer;
  const result = run();
  frame.test = outer;
  return result;
}

/** Runs the test of one row of a first-match table, which is tried when `open` holds. */
export function recordRow(
  m: Machine,
  { node, row, open, value }: { node: TS.Node; row?: TS.Node; open: Condition; value: Value },
  matches: () => Condition,
): { holds: Condition; arm: Arm } {
  const { frame } = m;
  const outerRow = frame.row;
  frame.row = row ?? node;
  const test = m.under(open, () => traceTest(m, node, () => [{ node, holds: matches() }]));
  frame.row = outerRow;
  return { holds: test.holds, arm: inArm(m, test, () => m.armFor(row ?? node, value)) };
}

/** Notes what an arm that cannot run would have given, without its effects. */
export function noteDeadArm(m: Machine, scope: Scope, test: TracedTest, body: readonly TS.Node[]): void {
  if (m.frame.role === "helper" || (test.holds === NEVER && !negatesItself(test))) return;
  const peek = (node: TS.Node): boolean => {
    const { parent } = node;
    const isResult =
      body.includes(node) ||
      ts.isReturnStatement(parent) ||
      (ts.isBinaryExpression(parent) && parent.right === node && ts.isExpressionStatement(parent.parent)) ||
      (ts.isCallExpression(parent) && parent.expression !== node);
    if (!ts.isExpression(node) || !(isResult || isStringSyntax(node))) return !isFunction(node);
    const ghost = new Frame(node, "helper", undefined, NEVER);
    test.gives.push(m.within(ghost, () => evaluate(m, scope, node)));
    return false;
  };
  for (const statement of body) walk(statement, peek);
}
