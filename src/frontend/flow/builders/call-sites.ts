import { negateSource } from "../../../logic/terms.js";
import type { Call } from "../../../model/builders.js";
import { ts, type TS } from "../../compiler.js";
import type { Machine } from "../../evaluator/state/machine.js";
import { declarationAt } from "../../modules/scopes.js";
import { contains, isFunction, sourceOf } from "../../syntax.js";
import { promptsIn } from "../../evaluator/values/values.js";
import { spanOf } from "../../spans.js";
import { idOf } from "../functions.js";
import { FOLDING } from "../checks/model-tests.js";
import { unreadFields } from "./unread-fields.js";

function isFolded(argument: TS.Expression): boolean {
  const declaration = ts.isIdentifier(argument) ? declarationAt(argument, argument.text) : undefined;
  return FOLDING.test((declaration ?? argument).getText());
}

function returnsValue(statement: TS.Statement): boolean {
  const last = ts.isBlock(statement) ? statement.statements.at(-1) : statement;
  return last !== undefined && ts.isReturnStatement(last) && last.expression !== undefined;
}

/** The nearest test under which other text is taken in the place of the call's. */
function bypassOf(call: TS.Node): Call["bypass"] {
  const at = (test: TS.Node, condition: string): Call["bypass"] => ({ span: spanOf(test), condition });
  for (let node = call; !isFunction(node.parent) && !ts.isSourceFile(node.parent); node = node.parent) {
    const { parent } = node;
    const [test, then, otherwise] = ts.isConditionalExpression(parent)
      ? [parent.condition, parent.whenTrue, parent.whenFalse]
      : ts.isIfStatement(parent)
        ? [parent.expression, parent.thenStatement, parent.elseStatement]
        : [];
    const operand = test && ts.isPrefixUnaryExpression(test) ? test.operand : undefined;
    const negated = operand && test!.getText().startsWith("!") ? sourceOf(operand) : undefined;
    // `if (!text) text = route()` has no `else`, but keeps the text that was there.
    const fillsGap = negated !== undefined && then!.getText().includes(`${negated} = `);
    if (test && (otherwise || fillsGap) && node !== test)
      return at(test, node === then ? (negated ?? negateSource(sourceOf(test))) : sourceOf(test));
    const operator = ts.isBinaryExpression(parent) && parent.right === node ? parent.operatorToken.getText() : "";
    if (ts.isBinaryExpression(parent) && /^(?:\?\?|\|\|)=?$/.test(operator)) {
      return at(parent.left, sourceOf(parent.left) + (operator.startsWith("?") ? " != null" : ""));
    }
    const earlier = ts.isBlock(parent) ? parent.statements.filter(ts.isIfStatement) : [];
    const guard = earlier.findLast(
      ({ pos, expression, thenStatement }) =>
        pos < node.pos &&
        returnsValue(thenStatement) &&
        (ts.isReturnStatement(node) || /prompt|system|instructions/i.test(expression.getText())),
    );
    if (guard) return at(guard.expression, sourceOf(guard.expression));
  }
  return undefined;
}

/** The root's own calls of functions that give or emit prompts. */
export function callsOf(m: Machine): Call[] {
  const own = m.trace.calls.filter(
    ({ node, frame }) => frame.role === "root" && contains(m.root, node) && ts.isCallExpression(node),
  );
  const seen = new Set<TS.Node>();
  return own.flatMap(({ callee, node, result }) => {
    const emits = m.trace.emissions.some((emission) => contains(callee.node, emission.node));
    if (callee.prompt === undefined && !emits && promptsIn([result]).length === 0) return [];
    // Functions that share a call share their arguments, and each reads what it needs.
    const isShared = seen.has(node) || own.some((other) => other.node === node && other.callee.node !== callee.node);
    seen.add(node);
    const fields = isShared ? [] : unreadFields(node as TS.CallExpression, callee.node);
    return [
      {
        callee: idOf(callee.node),
        caller: idOf(m.root),
        span: spanOf(node),
        bypass: bypassOf(node),
        foldsArgument: (node as TS.CallExpression).arguments.some(isFolded) || undefined,
        unreadFields: fields,
      },
    ];
  });
}
