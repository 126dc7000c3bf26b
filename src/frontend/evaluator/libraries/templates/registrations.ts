import { ts, type TS } from "../../../compiler.js";
import { nameText, walkToMatches } from "../../../syntax.js";
import { evaluate } from "../../core/expressions.js";
import { detached } from "../../core/variables.js";
import type { Machine } from "../../state/machine.js";
import { scopeAround } from "../../state/scope.js";
import type { Value } from "../../values/values.js";

type Registrar = "registerHelper" | "registerPartial";

const IMPORT_DEPTH = 2;
const registered = new WeakMap<TS.SourceFile, Map<string, TS.Node>>();

function registrationsOf(file: TS.SourceFile): Map<string, TS.Node> {
  let found = registered.get(file);
  if (found) return found;
  registered.set(file, (found = new Map<string, TS.Node>()));
  walkToMatches(file, /register(?:Helper|Partial)/g, (node) => {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return;
    const registrar = node.expression.name.text;
    const [first, second] = node.arguments;
    if (first && second && ts.isStringLiteralLike(first)) found.set(`${registrar} ${first.text}`, second);
    for (const row of first && ts.isObjectLiteralExpression(first) ? first.properties : []) {
      const value = ts.isPropertyAssignment(row) ? row.initializer : ts.isMethodDeclaration(row) ? row : row.name;
      if (value) found.set(`${registrar} ${nameText(row.name)}`, value);
    }
  });
  return found;
}

/** Looks in a module, and in those of its imports that speak of helpers or partials. */
function find(m: Machine, file: TS.SourceFile, key: string, depth: number): TS.Node | undefined {
  let found = registrationsOf(file).get(key);
  for (const statement of depth < IMPORT_DEPTH ? file.statements : []) {
    const specifier = (statement as TS.ImportDeclaration).moduleSpecifier;
    if (found || !specifier || !/helper|partial|handlebars/i.test(statement.getText())) continue;
    const path = m.workspace.resolve(file.fileName, nameText(specifier) ?? "");
    const imported = path !== undefined && /\.[cm]?[jt]sx?$/.test(path) ? m.workspace.parse(path) : undefined;
    found = imported && find(m, imported, key, depth + 1);
  }
  return found;
}

/** A helper or a partial that is registered in sight of the call that compiles a template. */
export function registeredValue(m: Machine, compile: TS.Node, registrar: Registrar, name: string): Value | undefined {
  const node = find(m, compile.getSourceFile(), `${registrar} ${name}`, 0);
  if (!node) return undefined;
  const scope = scopeAround(m, node);
  if (ts.isMethodDeclaration(node)) return { kind: "function", node, scope };
  return detached(m, node, () => evaluate(m, scope, node as TS.Expression));
}
