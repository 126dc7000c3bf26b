import { ALWAYS, NEVER } from "../../../logic/diagram.js";
import { ts, type TS } from "../../compiler.js";
import { nameText, operatorOf, someName } from "../../syntax.js";
import { Frame, type Machine } from "../state/machine.js";
import type { Scope } from "../state/scope.js";
import { placed } from "../values/text.js";
import type { Option } from "../values/values.js";
import { evaluate } from "./expressions.js";
import { firstOf } from "./members.js";
import { branchOn, conditionOf, inArm } from "./tests.js";

/** `if (test) name = value`, where neither the test nor the value reads the variable. */
interface Overwrite {
  name: string;
  test: TS.Expression;
  assignment: TS.BinaryExpression;
}

/** Shorter runs cost little when taken one statement at a time. */
const LONG_RUN = 24;

function overwriteIn(statement: TS.Statement | undefined): Overwrite | undefined {
  if (!statement || !ts.isIfStatement(statement) || statement.elseStatement) return undefined;
  const { expression: test, thenStatement: arm } = statement;
  const [only, other] = ts.isBlock(arm) ? arm.statements : [arm];
  const assignment = only && !other && ts.isExpressionStatement(only) ? only.expression : undefined;
  if (!assignment || !ts.isBinaryExpression(assignment) || operatorOf(assignment) !== "=") return undefined;
  const name = nameText(assignment.left);
  const isRead = [test, assignment.right].some((code) => someName(code, (word) => word === name));
  return name === undefined || isRead ? undefined : { name, test, assignment };
}

/**
 * Runs a long router in which the last match wins, if one starts at that statement, and gives its length.
 * One statement at a time, each would add its test to the conditions of all those before it.
 */
export function runOverwrites(m: Machine, scope: Scope, statements: readonly TS.Statement[], start: number): number {
  const first = statements.length - start >= LONG_RUN ? overwriteIn(statements[start]) : undefined;
  const binding = first && scope.find(first.name);
  if (binding?.frame !== m.frame || m.frame.attempt || m.frame.path === NEVER) return 0;
  const run: Overwrite[] = [];
  for (let next = first; next && next.name === first?.name; next = overwriteIn(statements[start + run.length]))
    run.push(next);
  if (run.length < LONG_RUN) return 0;

  // A diagram of a chain is linear only if it meets the winning tests first.
  for (const { test } of run.toReversed())
    m.within(new Frame(test, "helper", undefined, NEVER), () => conditionOf(m, scope, test));
  const options = run.map(({ test: node, assignment }): Option => {
    const test = branchOn(m, scope, node);
    const give = (): Option => {
      const value = placed(m, evaluate(m, scope, assignment.right), assignment.right);
      return { when: test.holds, value, arm: m.armFor(assignment, value) };
    };
    return m.under(test.holds, () => inArm(m, test, give));
  });
  // As routes, they read in the order in which they win.
  for (const { arm } of options.reverse()) arm!.order = m.next();
  const { value: old, node, frame, declared } = binding;
  const kept = { value: old, arm: old.kind === "choice" ? undefined : { node, frame, order: Infinity } };
  const skipped = m.logic.implies(declared, frame.path) ? NEVER : m.logic.not(frame.path);
  binding.value = firstOf(m, [{ ...kept, when: skipped }, ...options, { ...kept, when: ALWAYS }]);
  return run.length;
}
