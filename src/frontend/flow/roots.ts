import { syntaxOf } from "../../prose/placeholders.js";
import { ts, type TS } from "../compiler.js";
import { promptSitesOf } from "../discovery/prompt-sites.js";
import type { Reach } from "../evaluator/machine.js";
import { isFunction, unwrap, walk } from "../evaluator/syntax.js";
import { isInline } from "./functions.js";

/** A function, initializer or top-level statement that touches prompts. */
export interface Root {
  node: TS.Node;
  /** The names and declarations that made it one. */
  mentions: Set<string | TS.Node>;
}

export interface Leads {
  /** Local names, and `namespace.member`, that lead to prompts. */
  carriers: ReadonlySet<string>;
  /** Lines that read a prompt file. */
  reads: readonly number[];
  fillers: boolean;
}

const SMALL_FUNCTION = 1500;
const MEDIUM_FUNCTION = 6000;
const CHARACTERS_PER_ARM = 600;
const DECISION = /\b(?:if|switch)\b|\s\?\s|\w\[|\.(?:find|get)\(/;

function rootAround(start: TS.Node): TS.Node | undefined {
  for (let node = start; node.parent; node = node.parent) {
    if (isFunction(node) && !isInline(node)) return node;
    const { parent } = node;
    if (ts.isPropertyDeclaration(parent) || ts.isExportAssignment(parent))
      return ts.isExpression(node) ? node : undefined;
    const statement = ts.isVariableDeclaration(parent) && parent.initializer === node ? parent.parent.parent : node;
    const isTop = ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent);
    if (isTop)
      return statement === node && (ts.isDeclarationStatement(node) || ts.isVariableStatement(node)) ? undefined : node;
  }
  return undefined;
}

function isUse(node: TS.Identifier): boolean {
  const { parent } = node;
  const isName = (parent as TS.NamedDeclaration).name === node;
  return !isName || ts.isShorthandPropertyAssignment(parent);
}

function isFiller(node: TS.CallExpression, slotNames: ReadonlySet<string>): boolean {
  const [needle] = node.arguments;
  const callee = node.expression;
  if (!needle || !ts.isPropertyAccessExpression(callee) || !/^(?:replace|replaceAll|split)$/.test(callee.name.text))
    return false;
  return ts.isIdentifier(needle)
    ? slotNames.has(needle.text)
    : /^(?:new RegExp\(\s*)?["'`/]\(?\\*[{$]/.test(needle.getText());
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

export function rootsOf(file: TS.SourceFile, { carriers, reads, fillers }: Leads): Root[] {
  const roots = new Map<TS.Node, Root>();
  const add = (place: TS.Node, mention: string | TS.Node): void => {
    const node = rootAround(place);
    if (!node) return;
    const root = roots.get(node) ?? { node, mentions: new Set() };
    roots.set(node, root);
    root.mentions.add(mention);
  };
  for (const [declaration, { passages }] of promptSitesOf(file)) {
    // The functions that hold a prompt's own words emit them.
    const starts = passages.map(({ start }) => start);
    walk(declaration, (node) => {
      const holdsWords = starts.some((start) => node.pos <= start && start < node.end);
      if (holdsWords && (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node) || ts.isJsxText(node)))
        add(node, declaration);
      return holdsWords;
    });
  }
  const slotNames = fillers ? slotNamesOf(file) : new Set<string>();
  const lineStarts = reads.length > 0 ? file.getLineStarts() : [];
  const readRanges = reads.map((line) => [lineStarts[line - 1] ?? 0, lineStarts[line] ?? file.end] as const);
  walk(file, (node) => {
    if (ts.isIdentifier(node)) {
      if (carriers.has(node.text) && isUse(node)) add(node, node.text);
    } else if (ts.isPropertyAccessExpression(node)) {
      const owner = node.expression;
      const name = ts.isIdentifier(owner)
        ? `${owner.text}.${node.name.text}`
        : owner.kind === ts.SyntaxKind.ThisKeyword && node.name.text;
      if (name && carriers.has(name)) add(node, name);
    } else if (ts.isCallExpression(node) && fillers && isFiller(node, slotNames)) {
      add(node, "replace");
    } else if (ts.isStringLiteralLike(node) || ts.isTemplateExpression(node)) {
      if (readRanges.some(([start, end]) => start < node.end && node.end <= end)) add(node, node);
    }
    return !(
      ts.isImportDeclaration(node) ||
      ts.isExportDeclaration(node) ||
      ts.isTypeNode(node) ||
      ts.isInterfaceDeclaration(node)
    );
  });
  return [...roots.values()].sort((a, b) => a.node.pos - b.node.pos);
}

/** Whether evaluating the root could tell nothing that discovery does not know. */
export function isPlainText({ node }: Root): boolean {
  return ts.isExpression(node) && ts.isStringLiteralLike(unwrap(node));
}

/** A function that may be a router is worth the helpers that its tests call; any other is not. */
export function followFor({ node, mentions }: Root): Reach["follow"] {
  const source = node.getText();
  const names = [...mentions].filter((mention) => typeof mention === "string" && mention !== "replace").length;
  const choices =
    names +
    [...mentions].filter((mention) => typeof mention !== "string" && !isFunction(mention) && mention.pos > node.pos)
      .length;
  if (/<\/\w*>/.test(source) && node.getSourceFile().languageVariant === ts.LanguageVariant.JSX) return "prompts";
  const isSmall = source.length < SMALL_FUNCTION;
  if (choices >= 2 && source.length < Math.max(MEDIUM_FUNCTION, choices * CHARACTERS_PER_ARM))
    return isSmall || DECISION.test(source) ? "tests" : "prompts";
  const isAboutModels = /model|\bid\b|family/i.test(source);
  return isSmall && (names > 0 || isAboutModels) && (DECISION.test(source) || isAboutModels) ? "tests" : "prompts";
}
