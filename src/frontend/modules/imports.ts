import { CATCHING_CALLS } from "../../knowledge/path-calls.js";
import { oneOf } from "../../knowledge/words.js";
import type { Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { spanOf } from "../spans.js";
import { hasModifier, isWrapperOrAwait, nameText } from "../syntax.js";
import { isSource } from "./file-roles.js";
import { extensionOf } from "./paths.js";
import { calleeName, type TopLevelPart } from "./top-level.js";

/** One thing that a module takes from another. */
export interface Import {
  specifier: string;
  span: Span;
  /** An export's name, or `*` for the whole module. */
  imported: string;
  /** The name that it is bound to. */
  local?: string;
  /** The name that it is exported under again; `*` for `export *`. */
  exported?: string;
  /** For an import that binds no top-level name, the declaration that holds it. */
  user?: string;
  /** Whether a `try` or a `catch` call surrounds it. */
  guarded?: boolean;
}

const CATCHES = new RegExp(`^${oneOf(CATCHING_CALLS)}`);

export function isGuarded(node: TS.Node): boolean {
  return (
    ts.findAncestor(node, (above) => {
      const { parent } = above;
      if (!parent) return false;
      if (ts.isTryStatement(parent)) return parent.tryBlock === above && parent.catchClause !== undefined;
      if (!ts.isCallExpression(above)) return false;
      const name = calleeName(above);
      // The second argument of `then` handles a failure of what came before it.
      return name === "then" ? above.arguments.length > 1 && node.end <= above.expression.end : CATCHES.test(name);
    }) !== undefined
  );
}

export function staticImports(node: TS.ImportDeclaration | TS.ExportDeclaration, ofTypes: boolean): Import[] {
  if (!node.moduleSpecifier || !ts.isStringLiteralLike(node.moduleSpecifier)) return [];
  const from = { specifier: node.moduleSpecifier.text, span: spanOf(node.moduleSpecifier) };
  const isForTypes = ts.isExportDeclaration(node)
    ? node.isTypeOnly
    : node.importClause?.phaseModifier === ts.SyntaxKind.TypeKeyword;
  const whole = (taken: Omit<Import, keyof typeof from>): Import[] =>
    isForTypes === ofTypes ? [{ ...from, ...taken }] : [];
  const picked = (list: readonly (TS.ImportSpecifier | TS.ExportSpecifier)[], as: "local" | "exported"): Import[] =>
    list
      .filter((item) => (isForTypes || item.isTypeOnly) === ofTypes)
      .map((item) => ({ ...from, imported: (item.propertyName ?? item.name).text, [as]: item.name.text }));
  if (ts.isExportDeclaration(node)) {
    const clause = node.exportClause;
    if (clause && ts.isNamedExports(clause)) return picked(clause.elements, "exported");
    return whole({ imported: "*", exported: clause?.name.text ?? "*" });
  }
  const clause = node.importClause;
  if (!clause) return whole({ imported: "*" });
  const imports = clause.name ? whole({ imported: "default", local: clause.name.text }) : [];
  const named = clause.namedBindings;
  if (named && ts.isNamedImports(named)) imports.push(...picked(named.elements, "local"));
  else if (named) imports.push(...whole({ imported: "*", local: named.name.text }));
  return imports;
}

/** The exports that `require(…)` or `import(…)` is taken apart into, or `*`. */
export function membersTaken(call: TS.Node): string[] {
  let value = call;
  while (isWrapperOrAwait(value.parent)) value = value.parent;
  const { parent } = value;
  if (!ts.isVariableDeclaration(parent) || !ts.isObjectBindingPattern(parent.name)) return ["*"];
  return parent.name.elements.map((element) => {
    const key = element.propertyName ?? element.name;
    return ts.isIdentifier(key) && !element.dotDotDotToken ? key.text : "*";
  });
}

export function loadedSpecifier(node: TS.Node): TS.StringLiteralLike | undefined {
  const argument = ts.isExternalModuleReference(node)
    ? node.expression
    : ts.isCallExpression(node) && /^(?:import|_*require)$/.test(calleeName(node))
      ? node.arguments[0]
      : undefined;
  return argument && ts.isStringLiteralLike(argument) ? argument : undefined;
}

/** A top-level `const a = require(…)` or `const { a } = require(…)` of a script, which is an import by another spelling. */
export function requiredBindings({ node, exportedAs }: TopLevelPart): Import[] | undefined {
  if (!ts.isVariableDeclaration(node) || !node.initializer || !ts.isCallExpression(node.initializer)) return undefined;
  const loaded = calleeName(node.initializer) === "require" ? loadedSpecifier(node.initializer) : undefined;
  if (!loaded || exportedAs !== undefined || hasModifier(node.parent.parent, ts.SyntaxKind.ExportKeyword))
    return undefined;
  if (extensionOf(loaded.text) !== "" && !isSource(loaded.text)) return undefined;
  const from = { specifier: loaded.text, span: spanOf(loaded) };
  if (ts.isIdentifier(node.name)) return [{ ...from, imported: "*", local: node.name.text }];
  const imports = node.name.elements.map((element) => {
    if (
      !ts.isObjectBindingPattern(node.name) ||
      ts.isOmittedExpression(element) ||
      element.dotDotDotToken ||
      element.initializer
    )
      return undefined;
    const [imported, local] = [nameText(element.propertyName ?? element.name), nameText(element.name)];
    return imported === undefined || local === undefined ? undefined : { ...from, imported, local };
  });
  return imports.every((it) => it !== undefined) ? imports : undefined;
}
