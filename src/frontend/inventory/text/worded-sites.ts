import { hasModelTokens, isProse } from "../../../prose/instructions.js";
import { ts, type TS } from "../../compiler.js";
import { isWrapperOrAwait, walk } from "../../syntax.js";
import {
  BODY_KEY,
  isDeclaration,
  isFunctionValue,
  isTextValue,
  nameNodeOf,
  nameOf,
  valueOf,
  type Declaration,
} from "./declarations.js";
import { passagesOf } from "./own-text.js";
import {
  NAME_REACH,
  hasInterfaceElements,
  hasSentence,
  isHintedName,
  evidenceOfWords,
  mayBePrompt,
  rendersPrompts,
} from "./prompt-signs.js";
import type { UnnamedSite } from "./prompt-sites.js";

/** Among this many separate descriptions, a few phrases of instruction turn up by chance. */
const CATALOGUE_SIZE = 100;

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

function judge(node: Declaration, inPromptTree: boolean, isSite: (inner: TS.Node) => boolean): UnnamedSite | undefined {
  const name = nameOf(node);
  const value = valueOf(node);
  if (name === undefined || !value || !standsAlone(node, name, value)) return undefined;
  // In a list of cards or questions, `prompt` is a field like `title`.
  const isRow = ts.isPropertyAssignment(node) && ts.isArrayLiteralExpression(node.parent.parent) && name === "prompt";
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
  if (jsx && inPromptTree)
    return isProse(text) ? { kind: "component", evidence: "declared", nameNode, passages, sent: [] } : undefined;

  const sentence = passages.find((passage) => isProse(passage.text, 4));
  const isNear = sentence !== undefined && sentence.start - nameNode.end < NAME_REACH;
  const evidence = evidenceOfWords({
    path: file.fileName,
    name: isRow || (isFunction && passages.every(({ isAwaitedOn }) => isAwaitedOn)) ? "" : name,
    text,
    isValue,
    isNear,
  });
  return (
    evidence && {
      kind: jsx ? "component" : isFunction ? "builder" : "constant",
      evidence,
      nameNode,
      passages,
      sent: [],
    }
  );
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

/** The declarations whose name, place or wording shows that their text is for a model. */
export function wordedSites(file: TS.SourceFile): Map<TS.Node, UnnamedSite> {
  const inPromptTree = file.fileName.endsWith("x") && rendersPrompts(file.text);
  // Inner declarations come first, so that each text belongs to the nearest prompt around it.
  const found = new Map<TS.Node, UnnamedSite>();
  for (const node of candidatesIn(file).toReversed()) {
    const site = judge(node, inPromptTree, (inner) => found.has(inner));
    if (site) found.set(node, site);
  }
  return found;
}
