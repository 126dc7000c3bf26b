import type { InlineSuppression, Prompt } from "../../../model/prompt.js";
import { ts, type TS } from "../../compiler.js";
import { MODULE_BODY, mayHaveEffects, topLevelParts } from "../../modules/top-level.js";
import { spanBetween, spanOf } from "../../spans.js";
import { walk } from "../../syntax.js";
import { promptSitesOf } from "./prompt-sites.js";

/** A prompt in source, before it is known whether it is live. */
export interface SourcePrompt extends Omit<Prompt, "status" | "loaders"> {
  /** Whether it is a local constant that its function never reads. */
  isUnreadLocal?: boolean;
  /** Where its literals start that are sent. */
  sentAt?: number[];
}

const SUPPRESSION = /(?:\/\/|\/\*)[ \t*]*promptwire-ignore(?![\w-])[ \t]*([^\s:*]*)[ \t]*(?::(.*?)|.*?)(?:\*\/|$)/gm;

function isUnreadLocal(node: TS.Node): boolean {
  if (!ts.isVariableDeclaration(node) || !ts.isIdentifier(node.name) || mayHaveEffects(node)) return false;
  const { name } = node;
  const scope = ts.findAncestor(node, ts.isFunctionLike);
  let isRead = scope === undefined;
  if (scope) walk(scope, (inner) => !(isRead ||= inner !== name && ts.isIdentifier(inner) && inner.text === name.text));
  return !isRead;
}

export function sourcePromptsOf(file: TS.SourceFile): SourcePrompt[] {
  const parts = new Map(topLevelParts(file.statements).map((part) => [part.node, part]));
  return Array.from(promptSitesOf(file), ([node, { id, kind, evidence, roles, nameNode, passages, sent }]) => {
    const part = parts.get(ts.findAncestor(node, (above) => parts.has(above)) ?? node);
    const name = part?.name ?? MODULE_BODY;
    return {
      id,
      kind,
      evidence,
      roles,
      sentAt: sent.map(({ start }) => start),
      span: spanOf(nameNode),
      text: passages.map((passage) => passage.text).join("\n"),
      sourceLines: passages.flatMap((passage) => passage.lines),
      ...(isUnreadLocal(node) && { isUnreadLocal: true }),
      ...(name !== MODULE_BODY && { owner: { name, span: spanOf(part?.nameNode ?? nameNode) } }),
    };
  });
}

function isInText(file: TS.SourceFile, offset: number): boolean {
  let node: TS.Node = file;
  for (
    let child: TS.Node | undefined = node;
    child;
    child = ts.forEachChild(node, (it) => (it.pos <= offset && offset < it.end ? it : undefined))
  ) {
    node = child;
  }
  const isText = ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node);
  return ts.isJsxText(node) || (isText && node.getStart(file) <= offset);
}

/** The same words inside a string are prompt text, not a comment. */
export function suppressionsOf(file: TS.SourceFile): InlineSuppression[] {
  return [...file.text.matchAll(SUPPRESSION)]
    .filter(({ index }) => !isInText(file, index))
    .map(({ 0: whole, 1: rule = "", 2: reason = "", index }) => ({
      span: spanBetween(file, index, index + whole.length),
      rule,
      reason: reason.trim(),
    }));
}
