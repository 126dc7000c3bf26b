import { TEXT_CALLS } from "../../knowledge/text-calls.js";
import type { Edit } from "../../model/fix.js";
import type { Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { isAssignment, isUse, isWrapper, unwrap, walk } from "../syntax.js";
import { after, before, bodyAround, nodeAround, nodesIn, type SourceFile } from "./nodes.js";

const REPLACEMENT_PATTERN = /\$[$&'`<\d]/;

/** Makes a function of the replacement string at the span. None if the author may rely on its `$` patterns. */
export function replacerFunction(file: SourceFile, span: Span): Edit[] {
  let value = nodeAround(file, span);
  while (value.parent && isWrapper(value.parent)) value = value.parent;
  const call = value.parent as TS.Node | undefined;
  if (!call || !ts.isCallExpression(call) || call.arguments[1] !== value || ts.isSpreadElement(value)) return [];
  const method = ts.isPropertyAccessExpression(call.expression) ? call.expression.name.text : "";
  if ((method !== "replace" && method !== "replaceAll") || spellsPattern(value, new Set())) return [];

  const needle = unwrap(call.arguments[0]!);
  const matchesOnce =
    method === "replace" &&
    (ts.isStringLiteralLike(needle) || (ts.isRegularExpressionLiteral(needle) && !/\/\w*g\w*$/.test(needle.text)));
  if (canWait(value, matchesOnce) && !losesNarrowing(value) && !value.getText().startsWith("{")) {
    return [before(value, "() => ")];
  }
  // The value is still worked out once, and in its place.
  return [before(value, "((value) => () => value)("), after(value, ")")];
}

/** Whether a string in the expression, or in what its variables are given, holds `$1`, `$&` or their escape. */
function spellsPattern(root: TS.Node, seen: Set<string>): boolean {
  const isText = (node: TS.Node): node is TS.LiteralLikeNode =>
    ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node);
  if (nodesIn(root, isText).some(({ text }) => REPLACEMENT_PATTERN.test(text))) return true;
  return nodesIn(root, ts.isIdentifier).some((name) => {
    if (!isUse(name) || seen.has(name.text)) return false;
    seen.add(name.text);
    return valuesOf(name).some((value) => spellsPattern(value, seen));
  });
}

function valuesOf(name: TS.Identifier): TS.Node[] {
  const values: TS.Node[] = [];
  const isNamed = (node: TS.Node | undefined): boolean => !!node && ts.isIdentifier(node) && node.text === name.text;
  walk(name.getSourceFile(), (node) => {
    if (ts.isVariableDeclaration(node) && isNamed(node.name) && node.initializer) values.push(node.initializer);
    if (ts.isFunctionDeclaration(node) && isNamed(node.name) && node.body) values.push(node.body);
    if (ts.isBinaryExpression(node) && isAssignment(node) && isNamed(node.left)) values.push(node.right);
  });
  return values;
}

/** Whether the expression gives the same when it is worked out for each match, inside a function. */
function canWait(value: TS.Node, matchesOnce: boolean): boolean {
  let can = true;
  walk(value, (node) => {
    if (ts.isAwaitExpression(node) || ts.isYieldExpression(node)) can = false;
    if (ts.isBinaryExpression(node) && isAssignment(node)) can = false;
    if (
      ts.isPostfixUnaryExpression(node) ||
      (ts.isPrefixUnaryExpression(node) && /^(?:\+\+|--)/.test(node.getText()))
    ) {
      can = false;
    }
    if (ts.isCallExpression(node)) {
      const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
      can &&= matchesOnce || TEXT_CALLS.includes(callee.getText());
    }
    if (ts.isNewExpression(node) || ts.isTaggedTemplateExpression(node)) can &&= matchesOnce;
  });
  return can;
}

/** Inside a function, TypeScript forgets what a test has shown of a field, or of a variable that changes later. */
function losesNarrowing(value: TS.Node): boolean {
  if (!/\.[cm]?tsx?$/.test(value.getSourceFile().fileName)) return false;
  const [tests, assignments] = [[] as TS.Node[], [] as TS.BinaryExpression[]];
  walk(bodyAround(value), (node) => {
    if (ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isSwitchStatement(node)) tests.push(node.expression);
    else if (ts.isConditionalExpression(node)) tests.push(node.condition);
    else if (ts.isBinaryExpression(node) && isAssignment(node)) assignments.push(node);
    else if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken) {
      tests.push(node.left);
    }
  });
  const narrowing = [...tests, ...assignments.map(({ left }) => left)].filter(({ end }) => end <= value.pos);
  const known = new Set(narrowing.flatMap(referencesIn));
  const changesLater = new Set(assignments.filter(({ end }) => end > value.pos).map(({ left }) => left.getText()));
  return referencesIn(value).some((name) => known.has(name) && (/[.[]/.test(name) || changesLater.has(name)));
}

function referencesIn(root: TS.Node): string[] {
  const isReference = (node: TS.Node): node is TS.Expression =>
    ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node) || (ts.isIdentifier(node) && isUse(node));
  return nodesIn(root, isReference).map((node) => node.getText().replace(/[?!\s]/g, ""));
}
