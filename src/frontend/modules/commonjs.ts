import { ts, type TS } from "../compiler.js";
import { nameText, unwrap } from "../syntax.js";

/** `exports.name = …`, `module.exports.name = …` or `module.exports = …`. */
export type ExportAssigned = TS.BinaryExpression & { left: TS.PropertyAccessExpression };

export function isExportsObject(node: TS.Node): boolean {
  if (ts.isIdentifier(node)) return node.text === "exports";
  return ts.isPropertyAccessExpression(node) && node.name.text === "exports" && nameText(node.expression) === "module";
}

/** Whether a node is a top-level assignment that exports a value. */
export function assignsExport(node: TS.Node): node is ExportAssigned {
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.EqualsToken) return false;
  const { left, parent } = node;
  if (!ts.isPropertyAccessExpression(left) || !ts.isSourceFile(parent.parent)) return false;
  return isExportsObject(left) || isExportsObject(left.expression);
}

export function exportNameOf({ left }: ExportAssigned): string {
  return isExportsObject(left) ? "default" : left.name.text;
}

interface Definition {
  declaration: TS.Node;
  value: TS.Expression;
}

function lastDefinitionOf(file: TS.SourceFile, name: string): Definition | undefined {
  for (const statement of file.statements.toReversed()) {
    const node = ts.isExpressionStatement(statement) ? statement.expression : statement;
    if (!assignsExport(node)) continue;
    if (exportNameOf(node) === name) return { declaration: node, value: node.right };
    if (!isExportsObject(node.left)) continue;
    const whole = unwrap(node.right);
    const field = ts.isObjectLiteralExpression(whole) && whole.properties.find((it) => nameText(it.name) === name);
    return field && ts.isPropertyAssignment(field) ? { declaration: field, value: field.initializer } : undefined;
  }
  return undefined;
}

/** The one place that gives an export its value. Undefined if there is none, or if the module may change it later. */
export function definitionOfExport(file: TS.SourceFile, name: string): Definition | undefined {
  const definition = /^\w+$/.test(name) ? lastDefinitionOf(file, name) : undefined;
  if (!definition) return undefined;
  // Compilers first set every export to `void 0`.
  const writes = new RegExp(`\\bexports\\.${name}\\s*(?:[+|&?]*=)(?!=|(?:\\s*exports\\.[\\w$]+ =)*\\s*void 0)`, "g");
  return (file.text.match(writes)?.length ?? 0) > 1 ? undefined : definition;
}
