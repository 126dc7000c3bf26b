import { ts, type TS } from "../../compiler.js";
import { assignsExport, exportNameOf, type ExportAssigned } from "../../modules/commonjs.js";
import { calleeName } from "../../modules/top-level.js";
import { unwrapAwaited } from "../../syntax.js";

export type Declaration =
  | TS.VariableDeclaration
  | TS.FunctionDeclaration
  | TS.ClassDeclaration
  | TS.MethodDeclaration
  | TS.GetAccessorDeclaration
  | TS.PropertyDeclaration
  | TS.PropertyAssignment
  | TS.ExportAssignment
  | ExportAssigned;

const DECLARATIONS = new Set([
  ts.SyntaxKind.VariableDeclaration,
  ts.SyntaxKind.FunctionDeclaration,
  ts.SyntaxKind.ClassDeclaration,
  ts.SyntaxKind.MethodDeclaration,
  ts.SyntaxKind.GetAccessor,
  ts.SyntaxKind.PropertyDeclaration,
  ts.SyntaxKind.PropertyAssignment,
  ts.SyntaxKind.ExportAssignment,
]);
/** Keys that say "the text of this object", so that the object is the prompt. */
export const BODY_KEY = /^(?:template|text|content|body|value)$/;

export function isDeclaration(node: TS.Node): node is Declaration {
  // The fields of `module.exports = { … }` go by their own names.
  return DECLARATIONS.has(node.kind) || (assignsExport(node) && !isExportList(node));
}

function isExportList(node: ExportAssigned): boolean {
  return exportNameOf(node) === "default" && ts.isObjectLiteralExpression(unwrapAwaited(node.right));
}

export function nameOf(node: Declaration): string | undefined {
  if (ts.isBinaryExpression(node)) return exportNameOf(node);
  if (ts.isExportAssignment(node) || !node.name) return "default";
  if (ts.isComputedPropertyName(node.name)) return /[\w$]+(?=\W*$)/.exec(node.name.getText())?.[0];
  return "text" in node.name ? node.name.text : undefined;
}

export function nameNodeOf(node: Declaration): TS.Node {
  if (ts.isBinaryExpression(node)) return node.left.name;
  return ts.isExportAssignment(node) || !node.name ? (node.getFirstToken() ?? node) : node.name;
}

export function valueOf(node: Declaration): TS.Node | undefined {
  if (ts.isBinaryExpression(node)) return unwrapAwaited(node.right);
  const value = ts.isExportAssignment(node) ? node.expression : "initializer" in node ? node.initializer : node;
  return value && unwrapAwaited(value);
}

/** A function, or a call that wraps one, as in `traced("name", function* () {})`. */
export function isFunctionValue(value: TS.Node): boolean {
  if (!ts.isCallExpression(value)) return ts.isFunctionLike(value);
  return (
    !/^(?:map|flatMap|filter|replace|replaceAll|reduce)$/.test(calleeName(value)) &&
    value.arguments.some(ts.isFunctionLike)
  );
}

export function isTextValue(value: TS.Node): boolean {
  if (ts.isCallExpression(value)) return /^(?:join|trim\w*|dedent|replace\w*|concat)$/.test(calleeName(value));
  return (
    ts.isStringLiteralLike(value) ||
    ts.isTemplateExpression(value) ||
    ts.isTaggedTemplateExpression(value) ||
    (ts.isBinaryExpression(value) && value.operatorToken.kind === ts.SyntaxKind.PlusToken)
  );
}

export function qualifiedName(node: TS.Node): string {
  const names: string[] = [];
  for (let above: TS.Node | undefined = node; above; above = above.parent) {
    if (isDeclaration(above)) names.unshift(nameOf(above) ?? "");
  }
  return names.filter(Boolean).join(".");
}
