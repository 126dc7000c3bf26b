import { ts, type TS } from "../../compiler.js";
import { definitionOfExport } from "../../modules/commonjs.js";
import { evaluate } from "./expressions.js";
import type { Machine } from "../state/machine.js";
import { readInput, readShared } from "../values/runtime-fields.js";
import { staticScopeOf } from "../state/scope.js";
import { declarationsOf } from "../../modules/scopes.js";
import { dottedName, hasModifier, walkToMatches } from "../../syntax.js";
import { input, type Namespace, text, type Value } from "../values/values.js";
import { asDeclared, detached, lookUp } from "./variables.js";
import { SECTION_ENDINGS, TEXT_VERBS } from "../../../knowledge/helper-names.js";
import { oneOf } from "../../../knowledge/words.js";
import { isSteadyExport } from "../state/sharing.js";

const SOURCE_FILE = /\.[cm]?[jt]sx?$/;
const TEXT_WORK = new RegExp(`(?:^|\\.)${oneOf(TEXT_VERBS)}|template`, "i");
const SECTION_NAME = new RegExp(`^[a-z]\\w*${oneOf(SECTION_ENDINGS)}$|^env(?:ironment)?(?:Info|Details|Context)?$`);
const HELPER_MODULE_LIMIT = 8;
const PROOF_MODULE_LIMIT = 40;
const REEXPORT_LIMIT = 12;

export function promptFile(m: Machine, path: string): Value | undefined {
  const content = m.workspace.promptText(path);
  return content === undefined
    ? undefined
    : text([{ kind: "constant", value: content, file: path, offset: 0 }], { prompt: path });
}

/** Without the constant in `[Family.Claude]: PROMPT` or `[Family.Claude, PROMPT]`, the table's rows would be lost. */
function keysTable({ frame, reach }: Machine, label: string): boolean {
  const isKey = (key: TS.Expression): boolean => `${dottedName(key)}.`.startsWith(`${label}.`);
  const isRow = (key: TS.Expression | undefined, value: TS.Expression | undefined): boolean =>
    key !== undefined && value !== undefined && isKey(key) && reach.carriers.has(dottedName(value) ?? "");
  const isKeyedRow = (node: TS.Node): boolean =>
    ts.isPropertyAssignment(node)
      ? ts.isComputedPropertyName(node.name) && isRow(node.name.expression, node.initializer)
      : ts.isArrayLiteralExpression(node) && isRow(node.elements[0], node.elements[1]);
  let isFound = false;
  if (!reach.focus) walkToMatches(frame.node, /\[/g, (node) => !(isFound ||= isKeyedRow(node)));
  return isFound;
}

/** Parsing is most of the cost, so a module is opened only if it can matter. */
function isWorthOpening(m: Machine, path: string, label: string): boolean {
  const { follow, carriers, guide } = m.reach;
  if (guide) return m.interest !== "none" || guide.opens(path, label);
  if (follow === "all" || m.interest === "re-export" || m.opened.has(path) || carriers.has(label)) return true;
  if (m.workspace.holdsPrompts(path)) return true;
  if (m.isWary) return m.opened.size < PROOF_MODULE_LIMIT && Boolean(m.opened.add(path));
  const worksOnText = m.interest === "prompt" && (TEXT_WORK.test(label) || m.workspace.holdsFillers(path));
  const writesSection = !m.reach.focus && m.frame.role === "root" && SECTION_NAME.test(label);
  const isWanted = worksOnText || writesSection || (follow === "tests" && m.interest !== "none");
  if (m.opened.size >= HELPER_MODULE_LIMIT || !(isWanted || keysTable(m, label))) return false;
  m.opened.add(path);
  return true;
}

function reexported(
  m: Machine,
  file: TS.SourceFile,
  statement: TS.ExportDeclaration,
  name: string,
  depth: number,
): Value | undefined {
  const { exportClause, moduleSpecifier } = statement;
  const target = (): string | undefined =>
    moduleSpecifier && ts.isStringLiteral(moduleSpecifier)
      ? m.workspace.resolve(file.fileName, moduleSpecifier.text)
      : undefined;
  if (exportClause && ts.isNamespaceExport(exportClause)) {
    const source = exportClause.name.text === name ? target() : undefined;
    return source === undefined ? undefined : { kind: "namespace", source, label: name };
  }
  const element = exportClause?.elements.find((candidate) => candidate.name.text === name);
  if (!element) return undefined;
  const local = (element.propertyName ?? element.name).text;
  if (!moduleSpecifier) return following(m, () => lookUp(m, staticScopeOf(m, file), local));
  const path = target();
  return path === undefined ? undefined : exportedValue(m, path, local, depth + 1);
}

/** An import that is only passed on is followed whatever its module holds. */
function following(m: Machine, find: () => Value | undefined): Value | undefined {
  const { interest } = m;
  m.interest = "re-export";
  m.step(100);
  const value = find();
  m.interest = interest;
  return value;
}

/** An export with no variable behind it. It is worked out once, and is an input while that is under way. */
function exportedExpression(m: Machine, declaration: TS.Node, expression: TS.Expression): Value {
  const scope = staticScopeOf(m, declaration.getSourceFile());
  const key = `export ${declaration.pos}`;
  if (!scope.bindings.has(key)) {
    scope.declare(m, key, m.unknown(expression), declaration);
    const value = detached(m, declaration, () => asDeclared(declaration, evaluate(m, scope, expression)));
    if (!m.isWary || isSteadyExport(m, declaration, value)) scope.declare(m, key, value, declaration);
  }
  return scope.bindings.get(key)!.value;
}

function defaultExport(m: Machine, file: TS.SourceFile, statement: TS.Statement): Value | undefined {
  const scope = staticScopeOf(m, file);
  if (ts.isExportAssignment(statement)) return exportedExpression(m, statement, statement.expression);
  if (!hasModifier(statement, ts.SyntaxKind.DefaultKeyword)) return undefined;
  if (ts.isFunctionDeclaration(statement)) return asDeclared(statement, { kind: "function", node: statement, scope });
  return ts.isClassDeclaration(statement)
    ? asDeclared(statement, { kind: "class", node: statement, scope })
    : undefined;
}

function exportedValue(m: Machine, path: string, name: string, depth: number): Value | undefined {
  const data = path.endsWith(".json") ? m.guide?.data(m, path) : undefined;
  if (data) return name === "default" ? data : data.kind === "object" ? data.fields.get(name) : undefined;
  if (!SOURCE_FILE.test(path)) return name === "default" ? promptFile(m, path) : undefined;
  const file = depth > REEXPORT_LIMIT ? undefined : m.workspace.parse(path);
  if (!file) return undefined;
  m.step(10);
  const stars: string[] = [];
  for (const statement of file.statements) {
    const isExport = ts.isExportDeclaration(statement);
    const value = isExport
      ? reexported(m, file, statement, name, depth)
      : name === "default" && defaultExport(m, file, statement);
    if (value) return value;
    if (
      isExport &&
      !statement.exportClause &&
      statement.moduleSpecifier &&
      ts.isStringLiteral(statement.moduleSpecifier)
    ) {
      stars.push(statement.moduleSpecifier.text);
    }
  }
  const assigned = definitionOfExport(file, name);
  if (assigned) {
    const value = exportedExpression(m, assigned.declaration, assigned.value);
    // Changes made through `exports` are not traced.
    const mayChange = (value.kind === "list" || value.kind === "object") && !ts.isIdentifier(assigned.value);
    return mayChange ? undefined : value;
  }
  const declaration = declarationsOf(file).get(name);
  const isOwn = declaration && !ts.findAncestor(declaration, ts.isImportDeclaration);
  if (isOwn) return lookUp(m, staticScopeOf(m, file), name);
  for (const specifier of stars) {
    const target = m.workspace.resolve(path, specifier);
    const value =
      target !== undefined && m.workspace.mayExport(target, name) && exportedValue(m, target, name, depth + 1);
    if (value) return value;
  }
  return undefined;
}

export function namespaceMember(
  m: Machine,
  { source, label }: Namespace,
  name: string,
  spelled = `${label}.${name}`,
): Value {
  if (typeof source !== "string") {
    return (declarationsOf(source).has(name) && lookUp(m, staticScopeOf(m, source), name)) || readInput(m, spelled);
  }
  const isFollowed = !SOURCE_FILE.test(source) || isWorthOpening(m, source, spelled);
  return (isFollowed && exportedValue(m, source, name, 0)) || readShared(m, spelled, `${source}#${name}`);
}

/** What `import()` or `require()` gives. */
export function moduleValue(m: Machine, from: TS.Node, specifier: string, label: string): Value {
  const source = m.workspace.resolve(from.getSourceFile().fileName, specifier);
  return source === undefined
    ? input(label, { external: specifier.replace(/^node:/, "") })
    : { kind: "namespace", source, label };
}

export function importedValue(
  m: Machine,
  declaration: TS.ImportClause | TS.ImportSpecifier | TS.NamespaceImport,
): Value {
  const { moduleSpecifier } = ts.findAncestor(declaration, ts.isImportDeclaration)!;
  const local = declaration.name!.text;
  const module = moduleValue(m, declaration, (moduleSpecifier as TS.StringLiteral).text, local);
  if (ts.isNamespaceImport(declaration)) return module;
  const name = ts.isImportSpecifier(declaration) ? (declaration.propertyName ?? declaration.name).text : "default";
  if (module.kind === "namespace") return namespaceMember(m, module, name, local);
  return module.kind === "runtime" && name !== "default"
    ? readInput(m, local, { external: `${module.external}.${name}` })
    : module;
}
