import { ts, type TS } from "../compiler.js";
import { changesIn } from "../evaluator/state/changes.js";
import { isFunction, isUse, someNode, walk } from "../syntax.js";

function namesIn(code: TS.Node): string[] {
  const names: string[] = [];
  walk(code, (node) => {
    if (ts.isIdentifier(node) && isUse(node)) names.push(node.text);
    if (node.kind === ts.SyntaxKind.ThisKeyword) names.push("this");
    return !ts.isTypeNode(node);
  });
  return names;
}

function declaredBy(statement: TS.Statement): string[] {
  const names: string[] = [];
  const add = (name: TS.BindingName): void => {
    if (ts.isIdentifier(name)) names.push(name.text);
    else for (const element of name.elements) if (!ts.isOmittedExpression(element)) add(element.name);
  };
  if (ts.isVariableStatement(statement)) for (const { name } of statement.declarationList.declarations) add(name);
  return names;
}

/** The names that a statement hands to calls which are made for their effect, as receiver or argument. */
function handedOverIn(statement: TS.Statement): string[] {
  const names: string[] = [];
  walk(statement, (node) => {
    let call = ts.isExpressionStatement(node) ? node.expression : undefined;
    if (call && (ts.isAwaitExpression(call) || ts.isYieldExpression(call))) call = call.expression;
    if (call && ts.isCallExpression(call)) names.push(...namesIn(call));
    return !isFunction(node);
  });
  return names;
}

export function leavesBy(statement: TS.Statement | undefined): TS.Statement | undefined {
  if (!statement) return undefined;
  if (ts.isBlock(statement)) return leavesBy(statement.statements.at(-1));
  const leaves =
    ts.isThrowStatement(statement) || ts.isReturnStatement(statement) || ts.isBreakOrContinueStatement(statement);
  return leaves ? statement : undefined;
}

/**
 * Of the statements that run before some expressions, in order, those that can bear on their values.
 * Of an `if` that leaves, only the test is of use.
 */
export function sliceFor(statements: readonly TS.Statement[], wanted: readonly TS.Node[]): Set<TS.Statement> {
  const needed = new Set(wanted.flatMap(namesIn));
  const isNeeded = (name: string): boolean => needed.has(name.replace(/^this\..*/, "this"));
  const kept = new Set<TS.Statement>();
  for (const statement of statements.toReversed()) {
    const isGuard = ts.isIfStatement(statement) && !statement.elseStatement && leavesBy(statement.thenStatement);
    if (isGuard) {
      const isCheap = !someNode(
        statement.expression,
        (node) => ts.isAwaitExpression(node) || ts.isYieldExpression(node),
      );
      if (isCheap) kept.add(statement);
      continue;
    }
    const { assigned, extended, mutated } = changesIn(statement);
    if ([...declaredBy(statement), ...assigned, ...extended, ...mutated].some(isNeeded)) {
      kept.add(statement);
      for (const name of namesIn(statement)) needed.add(name);
    } else if (handedOverIn(statement).some(isNeeded)) kept.add(statement);
  }
  return kept;
}
