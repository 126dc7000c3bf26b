import type { PromptKind } from "../../../model/prompt.js";
import { hasModelTokens, isProse } from "../../../prose/instructions.js";
import { ts, type TS } from "../../compiler.js";
import { assignsExport, exportNameOf, type ExportAssigned } from "../../modules/commonjs.js";
import { calleeName } from "../../modules/top-level.js";
import { isWrapperOrAwait, unwrapAwaited, walk } from "../../syntax.js";
import { passagesOf, type Passage } from "./own-text.js";
import {
  NAME_REACH,
  hasInterfaceElements,
  hasSentence,
  isHintedName,
  isPromptText,
  mayBePrompt,
  rendersPrompts,
} from "./prompt-signs.js";
import { isTranslation } from "../../modules/file-roles.js";

export interface PromptSite {
  id: string;
  kind: PromptKind;
  nameNode: TS.Node;
  passages: Passage[];
}

type Declaration =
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
const BODY_KEY = /^(?:template|text|content|body|value)$/;

/** Among this many separate descriptions, a few phrases of instruction turn up by chance. */
const CATALOGUE_SIZE = 100;

const sitesByFile = new WeakMap<TS.SourceFile, Map<TS.Node, PromptSite>>();

function isDeclaration(node: TS.Node): node is Declaration {
  // The fields of `module.exports = { … }` go by their own names.
  return DECLARATIONS.has(node.kind) || (assignsExport(node) && !isExportList(node));
}

function isExportList(node: ExportAssigned): boolean {
  return exportNameOf(node) === "default" && ts.isObjectLiteralExpression(unwrapAwaited(node.right));
}

function nameOf(node: Declaration): string | undefined {
  if (ts.isBinaryExpression(node)) return exportNameOf(node);
  if (ts.isExportAssignment(node) || !node.name) return "default";
  if (ts.isComputedPropertyName(node.name)) return /[\w$]+(?=\W*$)/.exec(node.name.getText())?.[0];
  return "text" in node.name ? node.name.text : undefined;
}

function nameNodeOf(node: Declaration): TS.Node {
  if (ts.isBinaryExpression(node)) return node.left.name;
  return ts.isExportAssignment(node) || !node.name ? (node.getFirstToken() ?? node) : node.name;
}

function valueOf(node: Declaration): TS.Node | undefined {
  if (ts.isBinaryExpression(node)) return unwrapAwaited(node.right);
  const value = ts.isExportAssignment(node) ? node.expression : "initializer" in node ? node.initializer : node;
  return value && unwrapAwaited(value);
}

/** A function, or a call that wraps one, as in `traced("name", function* () {})`. */
function isFunctionValue(value: TS.Node): boolean {
  if (!ts.isCallExpression(value)) return ts.isFunctionLike(value);
  return (
    !/^(?:map|flatMap|filter|replace|replaceAll|reduce)$/.test(calleeName(value)) &&
    value.arguments.some(ts.isFunctionLike)
  );
}

function isTextValue(value: TS.Node): boolean {
  if (ts.isCallExpression(value)) return /^(?:join|trim\w*|dedent|replace\w*|concat)$/.test(calleeName(value));
  return (
    ts.isStringLiteralLike(value) ||
    ts.isTemplateExpression(value) ||
    ts.isTaggedTemplateExpression(value) ||
    (ts.isBinaryExpression(value) && value.operatorToken.kind === ts.SyntaxKind.PlusToken)
  );
}

function holdsRecords(value: TS.Node): boolean {
  return (
    ts.isObjectLiteralExpression(value) ||
    (ts.isArrayLiteralExpression(value) && value.elements.every(ts.isObjectLiteralExpression))
  );
}

function isLocal(node: TS.Node): boolean {
  return ts.findAncestor(node.parent, ts.isFunctionLike) !== undefined;
}

/** Whether a property holds the text of a named object. */
function isBodyOfObject(node: TS.Node | undefined): boolean {
  if (!node || !ts.isPropertyAssignment(node) || !BODY_KEY.test(nameOf(node) ?? "")) return false;
  let holder: TS.Node = node.parent.parent;
  while (isWrapperOrAwait(holder)) holder = holder.parent;
  return isDeclaration(holder);
}

/** Whether the declaration can be a prompt of its own. Otherwise its text belongs to the declaration around it. */
function standsAlone(node: Declaration, name: string, value: TS.Node): boolean {
  if (isBodyOfObject(node) || isBodyOfObject(ts.findAncestor(node.parent, ts.isFunctionLike)?.parent)) return false;
  if (ts.isClassLike(value) || isFunctionValue(value) || !isLocal(node)) return true;
  if (!ts.isVariableDeclaration(node)) return isHintedName(name) && isTextValue(value);
  return (node.parent.flags & ts.NodeFlags.Const) !== 0 && isTextValue(value);
}

function hasJsx(root: TS.Node): boolean {
  let found = false;
  walk(root, (node) => !(found ||= ts.isJsxElement(node) || ts.isJsxFragment(node)));
  return found;
}

function qualifiedName(node: Declaration): string {
  const names: string[] = [];
  for (let above: TS.Node | undefined = node; above; above = above.parent) {
    if (isDeclaration(above)) names.unshift(nameOf(above) ?? "");
  }
  return names.filter(Boolean).join(".");
}

function judge(
  node: Declaration,
  inPromptTree: boolean,
  isSite: (inner: TS.Node) => boolean,
): Omit<PromptSite, "id"> | undefined {
  const name = nameOf(node);
  const value = valueOf(node);
  if (name === undefined || !value || !standsAlone(node, name, value)) return undefined;
  const file = node.getSourceFile();
  const source = file.text.slice(value.pos, value.end);
  if (!inPromptTree && !mayBePrompt(file.fileName, name, source)) return undefined;
  const jsx = file.languageVariant === ts.LanguageVariant.JSX && hasJsx(value);
  // The methods of a JSX prompt class are one prompt, which is the class.
  if (jsx && ts.isClassDeclaration(node.parent)) return undefined;
  if (jsx ? !inPromptTree && hasInterfaceElements(source) : ts.isClassLike(value)) return undefined;

  // The stray strings of the functions inside an object do not add up to a prompt.
  const isFunction = isFunctionValue(value);
  const isValue = isTextValue(value) || ts.isArrayLiteralExpression(value);
  const isBody = (inner: TS.Node): boolean =>
    [inner, inner.parent].some((it) => isDeclaration(it) && BODY_KEY.test(nameOf(it) ?? ""));
  const isForeign = (inner: TS.Node): boolean =>
    isSite(inner) || (!jsx && !isFunction && !isTextValue(value) && ts.isFunctionLike(inner) && !isBody(inner));
  const passages = passagesOf(value, isForeign);
  if (passages.length === 0) return undefined;
  if (passages.length > CATALOGUE_SIZE && holdsRecords(value) && !isHintedName(name)) return undefined;
  const text = passages.map((passage) => passage.text).join("\n");
  const nameNode = nameNodeOf(node);
  if (jsx && inPromptTree) return isProse(text) ? { kind: "component", nameNode, passages } : undefined;

  const sentence = passages.find((passage) => isProse(passage.text, 4));
  const isNear = sentence !== undefined && sentence.start - nameNode.end < NAME_REACH;
  if (!isPromptText({ path: file.fileName, name, text, isValue, isNear })) return undefined;
  return { kind: jsx ? "component" : isFunction ? "builder" : "constant", nameNode, passages };
}

/** The declarations around the strings that could be part of a prompt, outer ones first. */
function candidatesIn(file: TS.SourceFile): Declaration[] {
  const candidates = new Set<Declaration>();
  const seen = new Set<TS.Node>();
  walk(file, (node) => {
    if (!ts.isStringLiteralLike(node) && !ts.isTemplateLiteralToken(node) && !ts.isJsxText(node)) return;
    if (node.text.length < 5 || !(hasSentence(node.text) || hasModelTokens(node.text))) return;
    for (let above: TS.Node = node; above.parent && !seen.has(above); above = above.parent) {
      seen.add(above);
      if (isDeclaration(above)) candidates.add(above);
    }
  });
  return [...candidates].sort((a, b) => a.pos - b.pos || b.end - a.end);
}

function findSites(file: TS.SourceFile): Map<TS.Node, PromptSite> {
  const declarations = candidatesIn(file);
  const inPromptTree = file.fileName.endsWith("x") && rendersPrompts(file.text);
  // Inner declarations come first, so that each text belongs to the nearest prompt around it.
  const found = new Map<TS.Node, Omit<PromptSite, "id">>();
  for (const node of declarations.toReversed()) {
    const site = judge(node, inPromptTree, (inner) => found.has(inner));
    if (site) found.set(node, site);
  }
  const sites = new Map<TS.Node, PromptSite>();
  const counts = new Map<string, number>();
  for (const node of declarations) {
    const site = found.get(node);
    if (!site) continue;
    const name = qualifiedName(node);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    sites.set(node, { id: `${file.fileName}#${name}${count > 1 ? `~${count}` : ""}`, ...site });
  }
  return sites;
}

/** The declarations of a file that hold prompt text, in source order. */
export function promptSitesOf(file: TS.SourceFile): Map<TS.Node, PromptSite> {
  let sites = sitesByFile.get(file);
  if (!sites) {
    try {
      sites = isTranslation(file.fileName) ? new Map() : findSites(file);
    } catch (error) {
      // Text nested deeper than the stack allows hides this file's prompts and nothing else.
      if (!(error instanceof RangeError)) throw error;
      sites = new Map();
    }
    sitesByFile.set(file, sites);
  }
  return sites;
}
