import { PROMPT_TEMPLATE_CALLS } from "../../knowledge/template-engines.js";
import { syntaxOf } from "../../prose/placeholders.js";
import { ts, type TS } from "../compiler.js";
import { promptSitesOf } from "../inventory/text/prompt-sites.js";
import { type Focus, focusOn } from "../evaluator/reach/slicing.js";
import { assignsExport } from "../modules/commonjs.js";
import { isFunction, isUse, nodeCount, patternOfNames, unwrap, walk, walkToMatches } from "../syntax.js";
import { calleeName } from "../modules/top-level.js";
import { PROMPT_TEMPLATE_CALL } from "./checks/hints.js";
import { isInline } from "./functions.js";

/** A function, initializer or top-level statement that touches prompts. */
export interface Root {
  node: TS.Node;
  /** The names and declarations that made it one. */
  mentions: Set<string | TS.Node>;
  places: TS.Node[];
  /** It is a short function that reads a prompt file. */
  isLoader?: boolean;
}

export interface Leads {
  /** Local names, and `namespace.member`, that lead to prompts. */
  carriers: ReadonlySet<string>;
  /** Lines that read a prompt file. */
  reads: readonly number[];
  fillers: boolean;
}

const FILLER = ".replace";
/** In syntax nodes. */
export const SMALL_FUNCTION = 320;
const NODES_PER_ARM = 120;

function rootAround(start: TS.Node): TS.Node | undefined {
  for (let node = start; node.parent; node = node.parent) {
    if (isFunction(node) && !isInline(node)) return node;
    const { parent } = node;
    if (ts.isPropertyDeclaration(parent) || ts.isExportAssignment(parent))
      return ts.isExpression(node) ? node : undefined;
    if (assignsExport(parent)) return parent.right === node ? node : undefined;
    const statement = ts.isVariableDeclaration(parent) && parent.initializer === node ? parent.parent.parent : node;
    const isTop = ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent);
    if (isTop)
      return statement === node && (ts.isDeclarationStatement(node) || ts.isVariableStatement(node)) ? undefined : node;
  }
  return undefined;
}

function isFiller(node: TS.CallExpression, slotNames: ReadonlySet<string>): boolean {
  const [needle] = node.arguments;
  const callee = node.expression;
  if (!needle || !ts.isPropertyAccessExpression(callee) || !/^(?:replace|replaceAll|split)$/.test(callee.name.text))
    return false;
  return ts.isIdentifier(needle) ? slotNames.has(needle.text) : /^\(?\\*[{$]/.test(openingOf(needle));
}

/** The first characters of a string, a template or a pattern. */
function openingOf(expression: TS.Expression): string {
  const node = unwrap(expression);
  if (ts.isRegularExpressionLiteral(node)) return node.text.slice(1);
  if (ts.isTemplateExpression(node)) return node.head.text || "$";
  if (ts.isBinaryExpression(node)) return openingOf(node.left);
  if (ts.isNewExpression(node) && node.arguments?.[0]) return openingOf(node.arguments[0]);
  return ts.isStringLiteralLike(node) ? node.text : "";
}

/** Constants that hold a placeholder or a pattern for one. */
function slotNamesOf(file: TS.SourceFile): Set<string> {
  const names = new Set<string>();
  for (const [, name, quoted, regex] of file.text.matchAll(
    /\b(\w+)\s*=\s*(?:["']([${][^"'\n]*)["']|(\/\\?[{$]|`\{\{|new RegExp\())/g,
  )) {
    if (regex !== undefined || syntaxOf(quoted ?? "")) names.add(name!);
  }
  return names;
}

/** With the `join` after a `split`. */
function wholeFiller(call: TS.Node): TS.Node {
  const { parent } = call;
  return ts.isPropertyAccessExpression(parent) && parent.name.text === "join" ? parent.parent : call;
}

function nodeAt(outer: TS.Node, position: number): TS.Node {
  let node = outer;
  for (let child: TS.Node | undefined = outer; child && !ts.isTemplateExpression(node);) {
    node = child;
    child = ts.forEachChild(node, (inner) => (inner.pos <= position && position < inner.end ? inner : undefined));
  }
  return node;
}

export function rootsOf(file: TS.SourceFile, { carriers, reads, fillers }: Leads): Root[] {
  const roots = new Map<TS.Node, Root>();
  const add = (place: TS.Node, mention: string | TS.Node, isRead = false): void => {
    const node = rootAround(place);
    if (!node) return;
    const root = roots.get(node) ?? { node, mentions: new Set(), places: [] };
    roots.set(node, root);
    root.mentions.add(mention);
    root.places.push(place);
    root.isLoader ||= isRead && nodeCount(node) < SMALL_FUNCTION;
  };
  // The functions that hold a prompt's own words emit them.
  for (const [declaration, { passages }] of promptSitesOf(file)) {
    for (const { start } of passages) add(nodeAt(declaration, start), declaration);
  }
  const slotNames = fillers ? slotNamesOf(file) : new Set<string>();
  const lineStarts = reads.length > 0 ? file.getLineStarts() : [];
  const readRanges = reads.map((line) => [lineStarts[line - 1] ?? 0, lineStarts[line] ?? file.end] as const);
  const words = patternOfNames([...carriers].map((name) => name.slice(name.lastIndexOf(".") + 1))).source;
  const leads = [
    words,
    PROMPT_TEMPLATE_CALL.source,
    ...(fillers ? ["\\.(?:replace|split)"] : []),
    ...(reads.length > 0 ? ["[\"'`]"] : []),
  ];
  walkToMatches(file, new RegExp(leads.join("|"), "g"), (node) => {
    if (ts.isCallOrNewExpression(node) && PROMPT_TEMPLATE_CALLS.includes(calleeName(node))) add(node, node);
    if (ts.isIdentifier(node)) {
      if (carriers.has(node.text) && isUse(node)) add(node, node.text);
    } else if (ts.isPropertyAccessExpression(node)) {
      const owner = node.expression;
      const name = ts.isIdentifier(owner)
        ? `${owner.text}.${node.name.text}`
        : owner.kind === ts.SyntaxKind.ThisKeyword && node.name.text;
      if (name && carriers.has(name)) add(node, name);
    } else if (ts.isCallExpression(node) && fillers && isFiller(node, slotNames)) {
      add(node, FILLER);
    } else if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) {
      if (readRanges.some(([start, end]) => start < node.end && node.end <= end)) add(node, node, true);
    }
    return !(
      ts.isImportDeclaration(node) ||
      ts.isExportDeclaration(node) ||
      ts.isTypeNode(node) ||
      ts.isInterfaceDeclaration(node)
    );
  });
  // Of a filler that names no prompt, the needle is all that matters.
  const narrowed = [...roots.values()].flatMap((root) =>
    root.mentions.size === 1 && root.mentions.has(FILLER)
      ? root.places.map((node) => ({ ...root, node: wholeFiller(node) }))
      : [root],
  );
  return narrowed.sort((a, b) => a.node.pos - b.node.pos);
}

/** Whether evaluating the root could tell nothing that discovery does not know. */
export function isPlainText({ node }: Root): boolean {
  return ts.isExpression(node) && ts.isStringLiteralLike(unwrap(node));
}

/** A place's nodes, and the words of its prompt text, each of which counts as one. */
function weightOf(place: TS.Node): number {
  let words = 0;
  walk(place, (node) => {
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)) words += node.text.split(/\s+/).length;
  });
  return nodeCount(place) + words;
}

/** For a long function that is mostly about other things, the places to keep to. */
export function focusFor({ node, places }: Root): Focus | undefined {
  const size = nodeCount(node);
  const covered = places.reduce((sum, place) => sum + weightOf(place), 0);
  const isMostlyOtherWork = size > SMALL_FUNCTION && covered < size / 8 && places.length * NODES_PER_ARM < size;
  return isMostlyOtherWork ? focusOn(places) : undefined;
}
