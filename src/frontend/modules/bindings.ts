import type { Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { spanOf } from "../spans.js";
import { isUse, isWrapperOrAwait, walk } from "../syntax.js";
import { MODULE_BODY, calleeName, mayHaveEffects, topLevelParts, type TopLevelPart } from "./top-level.js";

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

/** How the top-level names of a module depend on each other and on other modules. */
export interface Bindings {
  imports: Import[];
  /** Pairs of a local name and the name that it is exported under. */
  exports: [local: string, exported: string][];
  /** For each exported member of a namespace, the dotted name that reaches it from outside. */
  members: [name: string, dotted: string][];
  /** Dotted names that start at a top-level name, with the declarations that use them. */
  uses: [dotted: string, users: string[]][];
}

const LONGEST_CHAIN = 3;

export function isGuarded(node: TS.Node): boolean {
  return (
    ts.findAncestor(node, (above) => {
      const { parent } = above;
      if (!parent) return false;
      if (ts.isTryStatement(parent)) return parent.tryBlock === above && parent.catchClause !== undefined;
      return ts.isCallExpression(above) && /^(?:catch|try|attempt|allSettled|orElse)/.test(calleeName(above));
    }) !== undefined
  );
}

function dottedName(start: TS.Identifier): string {
  const names = [start.text];
  for (let node: TS.Node = start; names.length < LONGEST_CHAIN; node = node.parent) {
    if (!ts.isPropertyAccessExpression(node.parent)) break;
    names.push(node.parent.name.text);
  }
  return names.join(".");
}

function isTypeOnly(node: TS.Node): boolean {
  if (ts.isHeritageClause(node)) return node.token === ts.SyntaxKind.ImplementsKeyword;
  if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return true;
  return ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node);
}

function staticImports(node: TS.ImportDeclaration | TS.ExportDeclaration): Import[] {
  if (!node.moduleSpecifier || !ts.isStringLiteralLike(node.moduleSpecifier)) return [];
  const from = { specifier: node.moduleSpecifier.text, span: spanOf(node.moduleSpecifier) };
  const picked = (list: readonly (TS.ImportSpecifier | TS.ExportSpecifier)[], as: "local" | "exported"): Import[] =>
    list
      .filter((item) => !item.isTypeOnly)
      .map((item) => ({ ...from, imported: (item.propertyName ?? item.name).text, [as]: item.name.text }));
  if (ts.isExportDeclaration(node)) {
    const clause = node.exportClause;
    if (node.isTypeOnly) return [];
    if (clause && ts.isNamedExports(clause)) return picked(clause.elements, "exported");
    return [{ ...from, imported: "*", exported: clause?.name.text ?? "*" }];
  }
  const clause = node.importClause;
  if (!clause) return [{ ...from, imported: "*" }];
  if (clause.phaseModifier === ts.SyntaxKind.TypeKeyword) return [];
  const imports: Import[] = clause.name ? [{ ...from, imported: "default", local: clause.name.text }] : [];
  const named = clause.namedBindings;
  if (named && ts.isNamedImports(named)) imports.push(...picked(named.elements, "local"));
  else if (named) imports.push({ ...from, imported: "*", local: named.name.text });
  return imports;
}

/** The exports that `require(…)` or `import(…)` is taken apart into, or `*`. */
function membersTaken(call: TS.Node): string[] {
  let value = call;
  while (isWrapperOrAwait(value.parent)) value = value.parent;
  const { parent } = value;
  if (!ts.isVariableDeclaration(parent) || !ts.isObjectBindingPattern(parent.name)) return ["*"];
  return parent.name.elements.map((element) => {
    const key = element.propertyName ?? element.name;
    return ts.isIdentifier(key) && !element.dotDotDotToken ? key.text : "*";
  });
}

function loadedSpecifier(node: TS.Node): TS.StringLiteralLike | undefined {
  const argument = ts.isExternalModuleReference(node)
    ? node.expression
    : ts.isCallExpression(node) && /^(?:import|_*require)$/.test(calleeName(node))
      ? node.arguments[0]
      : undefined;
  return argument && ts.isStringLiteralLike(argument) ? argument : undefined;
}

/** Local names that hide a top-level one count as uses of it, which can only keep a prompt alive. */
export function bindingsOf(file: TS.SourceFile): Bindings {
  const bindings: Bindings = { imports: [], exports: [], members: [], uses: [] };
  const parts: TopLevelPart[] = [];
  for (const part of topLevelParts(file.statements)) {
    const { node, name, namespaces, exportedAs } = part;
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) {
      bindings.imports.push(...staticImports(node));
      if (!ts.isExportDeclaration(node) || node.moduleSpecifier || node.isTypeOnly) continue;
      for (const item of node.exportClause && ts.isNamedExports(node.exportClause) ? node.exportClause.elements : []) {
        if (!item.isTypeOnly) bindings.exports.push([(item.propertyName ?? item.name).text, item.name.text]);
      }
      continue;
    }
    parts.push(part);
    if (name === undefined || exportedAs === undefined) continue;
    const [outermost] = namespaces;
    if (outermost === undefined) bindings.exports.push([name, exportedAs]);
    else {
      bindings.members.push(
        ...namespaces.map((_, at): [string, string] => [name, [...namespaces.slice(at), name].join(".")]),
      );
      if (!bindings.exports.some(([local]) => local === outermost)) bindings.exports.push([outermost, outermost]);
    }
  }

  const names = new Set(parts.flatMap((part) => [part.name, ...part.namespaces]));
  for (const { local } of bindings.imports) names.add(local);
  const uses = new Map<string, Set<string>>();
  const use = (dotted: string, user: string): void =>
    void uses.set(dotted, (uses.get(dotted) ?? new Set<string>()).add(user));
  for (const { node: root, name: user = MODULE_BODY } of parts) {
    if (user !== MODULE_BODY && mayHaveEffects(root)) use(user, MODULE_BODY);
    walk(root, (node) => {
      if (ts.isIdentifier(node)) {
        if (node.text !== user && names.has(node.text) && isUse(node)) use(dottedName(node), user);
        return false;
      }
      const loaded = loadedSpecifier(node);
      if (!loaded) return !isTypeOnly(node);
      const from = { specifier: loaded.text, span: spanOf(loaded), user, guarded: isGuarded(node) };
      bindings.imports.push(...membersTaken(node).map((imported) => ({ ...from, imported })));
      return false;
    });
  }
  bindings.uses = Array.from(uses, ([dotted, users]) => [dotted, [...users]]);
  return bindings;
}
