import { negateSource } from "../../logic/terms.js";
import type { Call } from "../../model/flow.js";
import { ts, type TS } from "../compiler.js";
import type { Machine } from "../evaluator/machine.js";
import { contains, isFunction, nameText, sourceOf, unwrap, walk } from "../evaluator/syntax.js";
import { promptsIn } from "../evaluator/values.js";
import { spanOf } from "../spans.js";
import { idOf } from "./functions.js";

function namesIn(pattern: TS.BindingName): string[] | undefined {
  if (!ts.isObjectBindingPattern(pattern)) return undefined;
  const names = pattern.elements.map((element) =>
    element.dotDotDotToken ? undefined : nameText(element.propertyName ?? element.name),
  );
  return names.every((name) => name !== undefined) ? names : undefined;
}

/** The fields that a function reads from a parameter; undefined if the object goes anywhere as a whole. */
function fieldsRead(callee: TS.FunctionLikeDeclaration, index: number): string[] | undefined {
  const parameter = callee.parameters[index];
  if (!parameter || parameter.dotDotDotToken || /\barguments\b/.test(callee.getText())) return undefined;
  if (!ts.isIdentifier(parameter.name)) return namesIn(parameter.name);
  const name = parameter.name.text;
  // A leading underscore says that the parameter is ignored on purpose.
  if (name.startsWith("_")) return undefined;
  const reads: (string[] | undefined)[] = [];
  walk(callee, (node) => {
    if (!ts.isIdentifier(node) || node.text !== name || node === parameter.name) return;
    const { parent } = node;
    if (ts.isPropertyAccessExpression(parent)) reads.push(parent.expression === node ? [parent.name.text] : []);
    else reads.push(ts.isVariableDeclaration(parent) && parent.initializer === node ? namesIn(parent.name) : undefined);
  });
  return reads.every((read) => read !== undefined) ? reads.flat() : undefined;
}

function unreadFields(call: TS.CallExpression, callee: TS.FunctionLikeDeclaration): Call["unreadFields"] {
  return call.arguments.flatMap((argument, index) => {
    const literal = unwrap(argument);
    const read =
      ts.isObjectLiteralExpression(literal) && !call.arguments.some(ts.isSpreadElement)
        ? fieldsRead(callee, index)
        : undefined;
    if (!read || !ts.isObjectLiteralExpression(literal)) return [];
    return literal.properties.flatMap(({ name: node }) => {
      const name = nameText(node);
      return name === undefined || read.includes(name) ? [] : [{ name, span: spanOf(node!) }];
    });
  });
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
    if (test && otherwise && node !== test)
      return at(test, node === then ? negateSource(sourceOf(test)) : sourceOf(test));
    const operator = ts.isBinaryExpression(parent) && parent.right === node ? parent.operatorToken.getText() : "";
    if (ts.isBinaryExpression(parent) && /^(?:\?\?|\|\|)=?$/.test(operator)) {
      return at(parent.left, sourceOf(parent.left) + (operator.startsWith("?") ? " != null" : ""));
    }
    const earlier = ts.isReturnStatement(node) && ts.isBlock(parent) ? parent.statements.filter(ts.isIfStatement) : [];
    const guard = earlier.findLast((statement) => statement.pos < node.pos && returnsValue(statement.thenStatement));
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
        unreadFields: fields,
      },
    ];
  });
}
