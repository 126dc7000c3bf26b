import type { Edit } from "../../model/fix.js";
import type { Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { contains, unwrap } from "../syntax.js";
import { editIn, nodeAround, type SourceFile } from "./nodes.js";

/** The stretches of text that move together. What lies between arms, such as `else` or a comma, stays. */
type Arm = [start: number, end: number][];

/** Moves the arm of one test to the place of another's, in a row of `if`s, cases or table rows, or in a chain. */
export function movedArm(file: SourceFile, moving: Span, target: Span): Edit[] {
  const [test, other] = [nodeAround(file, moving), nodeAround(file, target)];
  const holder = ts.findAncestor(test, (node) => contains(node, other));
  if (!holder || test.getText() === other.getText() || isAlternative(test)) return [];

  const isChain = ts.isIfStatement(holder) || ts.isConditionalExpression(holder);
  const arms = isChain ? linksOf(holder, test, other) : siblingsOf(holder, test, other);
  if (arms.length < 2) return [];
  const moved = test.pos > other.pos ? [arms.at(-1)!, ...arms.slice(0, -1)] : [...arms.slice(1), arms[0]!];
  return arms.flatMap((arm, index) =>
    arm.map(([start, end], part) => editIn(file, start, end, file.text.slice(...moved[index]![part]!))),
  );
}

/** Its arm serves other tests too, which may be meant to come later. */
function isAlternative(test: TS.Node): boolean {
  const above = ts.findAncestor(test.parent, (node) => !ts.isParenthesizedExpression(node));
  return !!above && ts.isBinaryExpression(above) && above.operatorToken.kind === ts.SyntaxKind.BarBarToken;
}

/** The links of an `else if` or `? :` chain, from its head to the later of the two tests. */
function linksOf(head: TS.Node, ...tests: TS.Node[]): Arm[] {
  const arms: Arm[] = [];
  const pending = new Set(tests);
  for (let link: TS.Node | undefined = head; link && pending.size > 0;) {
    const parts: [TS.Node, TS.Node, TS.Node | undefined] | undefined = ts.isIfStatement(link)
      ? [link.expression, link.thenStatement, link.elseStatement]
      : ts.isConditionalExpression(link)
        ? [link.condition, link.whenTrue, unwrap(link.whenFalse)]
        : undefined;
    // An `if` without braces would take the next `else` for its own.
    if (!parts || ts.isIfStatement(parts[1])) return [];
    const [condition, result] = parts;
    for (const test of pending) if (contains(condition, test)) pending.delete(test);
    arms.push([condition, result].map((node) => [node.getStart(), node.end]));
    link = parts[2];
  }
  return pending.size === 0 ? arms : [];
}

/** The children from the one with the first test to the one with the last, if all are arms that can change places. */
function siblingsOf(holder: TS.Node, ...tests: TS.Node[]): Arm[] {
  const children: TS.Node[] = [];
  ts.forEachChild(holder, (child) => void children.push(child));
  const places = tests.map((test) => children.findIndex((child) => contains(child, test)));
  const [first, last] = [Math.min(...places), Math.max(...places)];
  const siblings = first < 0 ? [] : children.slice(first, last + 1);
  const isTable = ts.isArrayLiteralExpression(holder) || ts.isObjectLiteralExpression(holder);
  const isArm = (node: TS.Node): boolean =>
    ts.isIfStatement(node)
      ? !node.elseStatement && tests.every((it) => !contains(node.thenStatement, it))
      : endsCase(node);
  const isFallenInto = ts.isCaseBlock(holder) && first > 0 && !endsCase(children[first - 1]!);
  if (!isTable && (isFallenInto || !siblings.every(isArm))) return [];

  const { text } = holder.getSourceFile();
  const ownLines = siblings.map((node) => linesOf(text, node));
  const isLaidOut = ownLines.every((lines) => lines !== undefined);
  return siblings.map((node, index) => {
    const [start, end] = isLaidOut ? ownLines[index]! : [node.getStart(), node.end];
    return [[start, isTable ? node.end : end]];
  });
}

function endsCase(node: TS.Node): boolean {
  const last = ts.isCaseClause(node) ? node.statements.at(-1) : undefined;
  const exit = last && ts.isBlock(last) ? last.statements.at(-1) : last;
  return !!exit && (ts.isReturnStatement(exit) || ts.isBreakStatement(exit) || ts.isThrowStatement(exit));
}

/** A node with the comments above and after it, if it has its lines to itself. */
function linesOf(text: string, node: TS.Node): [start: number, end: number] | undefined {
  const above = /^[^\n]*\n\s*/.exec(text.slice(node.pos, node.getStart()))?.[0];
  const behind = /^,?[ \t]*(?:\/\/.*)?(?=\n)/.exec(text.slice(node.end))?.[0];
  return above === undefined || behind === undefined ? undefined : [node.pos + above.length, node.end + behind.length];
}
