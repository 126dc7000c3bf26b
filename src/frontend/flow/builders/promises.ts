import { ts, type TS } from "../../compiler.js";
import type { Machine } from "../../evaluator/state/machine.js";
import { declarationAt } from "../../modules/scopes.js";
import { hasModifier, isFunction, unwrap, walkToMatches } from "../../syntax.js";

const ALIAS_LIMIT = 4;

function isAsync(node: TS.Node | undefined): boolean {
  return node !== undefined && isFunction(node) && !node.asteriskToken && hasModifier(node, ts.SyntaxKind.AsyncKeyword);
}

function constantAt(name: TS.Identifier): TS.Node | undefined {
  const declaration = declarationAt(name, name.text);
  if (!declaration || !ts.isVariableDeclaration(declaration)) return declaration;
  return declaration.parent.flags & ts.NodeFlags.Const ? declaration.initializer : undefined;
}

/** The call that makes an expression a promise. The evaluator takes a promise for its value, so this goes by syntax. */
function promiseIn(m: Machine, expression: TS.Expression, depth = 0): TS.Node | undefined {
  const node = unwrap(expression);
  if (depth > ALIAS_LIMIT) return undefined;
  if (ts.isIdentifier(node)) {
    const value = constantAt(node);
    return value && ts.isExpression(value) ? promiseIn(m, value, depth + 1) : undefined;
  }
  if (ts.isBinaryExpression(node))
    return /^(?:\|\||\?\?)$/.test(node.operatorToken.getText()) ? promiseIn(m, node.left, depth + 1) : undefined;
  if (!ts.isCallExpression(node)) return undefined;
  const callee = unwrap(node.expression);
  const isChained = ts.isPropertyAccessExpression(callee) && callee.name.text === "then";
  const declaration = ts.isIdentifier(callee) ? constantAt(callee) : callee;
  const followed = m.trace.calls.filter((call) => call.node === node).map((call) => call.callee.node);
  return isChained || isAsync(declaration) || (followed.length > 0 && followed.every(isAsync)) ? node : undefined;
}

/** The promises that the root's templates turn into text. */
export function promisesInText(m: Machine): { node: TS.Node; because: TS.Node }[] {
  const found: { node: TS.Node; because: TS.Node }[] = [];
  walkToMatches(m.root, /\$\{/g, (node) => {
    if (!ts.isTemplateExpression(node) || ts.isTaggedTemplateExpression(node.parent)) return;
    for (const { expression } of node.templateSpans) {
      const because = promiseIn(m, expression);
      if (because) found.push({ node: expression, because });
    }
  });
  return found;
}
