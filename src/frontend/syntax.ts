import { redact } from "../prose/secrets.js";
import { ts, type TS } from "./compiler.js";

const LABEL_LENGTH = 72;

/** A node's text on one line, short enough for a label. */
export function sourceOf(node: TS.Node, limit = LABEL_LENGTH): string {
  const file = node.getSourceFile();
  const start = node.getStart(file);
  const raw = file.text.slice(start, Math.min(node.end, start + limit * 3));
  const source = raw.includes("\n")
    ? raw
        .replace(/\n\s*/g, "\n")
        .replace(/\n(?=[.)]|\?\.)|(?<=\()\n/g, "")
        .replace(/ ?\n/g, " ")
    : raw;
  if (source.length <= limit) return source;
  // Cutting first could leave a part of a credential that no longer looks like one.
  const hasString = /["'`]/.test(source.slice(0, limit));
  return `${(hasString ? redact(source) : source).slice(0, limit - 1)}…`;
}

/** The expression without parentheses and type syntax. */
export function unwrap(node: TS.Expression): TS.Expression {
  let inner = node;
  while (isWrapper(inner)) inner = inner.expression;
  return inner;
}

export function isWrapper(node: TS.Node): node is TS.ParenthesizedExpression {
  const { kind } = node;
  return (
    kind === ts.SyntaxKind.ParenthesizedExpression ||
    kind === ts.SyntaxKind.AsExpression ||
    kind === ts.SyntaxKind.NonNullExpression ||
    kind === ts.SyntaxKind.SatisfiesExpression ||
    kind === ts.SyntaxKind.TypeAssertionExpression
  );
}

/** Like `isWrapper`, for code that has no need to tell a promise from its value. */
export function isWrapperOrAwait(node: TS.Node): node is TS.ParenthesizedExpression | TS.AwaitExpression {
  return isWrapper(node) || ts.isAwaitExpression(node);
}

export function unwrapAwaited(node: TS.Node): TS.Node {
  let inner = node;
  while (isWrapperOrAwait(inner)) inner = inner.expression;
  return inner;
}

/** Whether an identifier reads a variable, and is not the name of a declaration or a field. */
export function isUse(node: TS.Identifier): boolean {
  const parent = node.parent as TS.Node & { name?: TS.Node; propertyName?: TS.Node };
  return ts.isShorthandPropertyAssignment(parent) || (parent.name !== node && parent.propertyName !== node);
}

export function isFunction(node: TS.Node): node is TS.FunctionLikeDeclaration {
  return ts.isFunctionLike(node) && "body" in node && node.body !== undefined;
}

export function contains(outer: TS.Node, inner: TS.Node): boolean {
  return outer.pos <= inner.pos && inner.end <= outer.end && outer.getSourceFile() === inner.getSourceFile();
}

/** Visits the nodes in source order without recursion. Returning false skips a node's children. */
export function walk(root: TS.Node, visit: (node: TS.Node) => boolean | void): void {
  const stack = [root];
  const children: TS.Node[] = [];
  const collect = (child: TS.Node): void => void children.push(child);
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (visit(node) === false || node.kind <= ts.SyntaxKind.LastToken) continue;
    ts.forEachChild(node, collect);
    while (children.length > 0) stack.push(children.pop()!);
  }
}

/** Like `walk`, but only through the nodes whose text holds a match of the pattern. That skips most of a file. */
export function walkToMatches(root: TS.Node, pattern: RegExp, visit: (node: TS.Node) => boolean | void): void {
  const source = root.getSourceFile().text.slice(root.pos, root.end);
  const starts = Array.from(source.matchAll(pattern), ({ index }) => root.pos + index);
  let next = 0;
  walk(root, (node) => {
    while (next < starts.length && starts[next]! < node.pos) next += 1;
    return next < starts.length && starts[next]! < node.end && visit(node);
  });
}

/** Matches any of the names, each as a whole word. */
export function patternOfNames(names: Iterable<string>): RegExp {
  const words = Array.from(names, (name) => name.replace(/[^\w\u0080-\uffff]/g, "\\$&"));
  return new RegExp(words.length > 0 ? `(?<![\\w$])(?:${words.join("|")})(?![\\w$])` : "(?!)", "g");
}

/** The operands of `a || b || c`. */
export function operandsOf(node: TS.Expression, operator: TS.SyntaxKind): TS.Expression[] {
  const operands: TS.Expression[] = [];
  const stack = [node];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const inner = unwrap(next);
    if (ts.isBinaryExpression(inner) && inner.operatorToken.kind === operator) stack.push(inner.right, inner.left);
    else operands.push(inner);
  }
  return operands;
}

export function nameText(name: TS.Node | undefined): string | undefined {
  const isPlain = name && (ts.isMemberName(name) || ts.isStringLiteralLike(name) || ts.isNumericLiteral(name));
  return isPlain ? name.text : undefined;
}

/** Whether the expression is `a` or `a.b.c`. */
export function isReference(node: TS.Expression): boolean {
  let inner = unwrap(node);
  while (ts.isPropertyAccessExpression(inner)) inner = unwrap(inner.expression);
  return ts.isIdentifier(inner) || inner.kind === ts.SyntaxKind.ThisKeyword;
}

/** The declaration that gives a function its name: its own, or the nearest binding. */
export function bindingOf(node: TS.Node): (TS.Node & { name: TS.Node }) | undefined {
  for (let at: TS.Node | undefined = node; at; at = at.parent) {
    const isNamed =
      ts.isVariableDeclaration(at) ||
      ts.isPropertyAssignment(at) ||
      ts.isClassElement(at) ||
      ts.isClassLike(at) ||
      ts.isFunctionDeclaration(at);
    const { name } = at as TS.NamedDeclaration;
    if (isNamed && nameText(name) !== undefined) return at as TS.Node & { name: TS.Node };
    if (
      ts.isBinaryExpression(at) &&
      at.operatorToken.kind === ts.SyntaxKind.EqualsToken &&
      isFunction(unwrap(at.right))
    ) {
      if (ts.isPropertyAccessExpression(at.left)) return at.left;
    }
  }
  return undefined;
}

export function isAssignment(node: TS.BinaryExpression): boolean {
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
}

export function hasModifier(node: TS.Node, kind: TS.SyntaxKind): boolean {
  return ts.canHaveModifiers(node) && (ts.getModifiers(node)?.some((modifier) => modifier.kind === kind) ?? false);
}

const sizes = new WeakMap<TS.Node, number>();

/** How many nodes code has, without types and parentheses. Budgets count these, so layout and names change nothing. */
export function nodeCount(root: TS.Node): number {
  if (!sizes.has(root)) {
    let count = 0;
    walk(root, (node) => {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) return false;
      if (!isWrapper(node)) count += 1;
      return true;
    });
    sizes.set(root, count);
  }
  return sizes.get(root)!;
}

/** Whether a node, or any node inside it, passes a test. */
export function someNode(root: TS.Node, test: (node: TS.Node) => boolean): boolean {
  let isFound = false;
  walk(root, (node) => !(isFound ||= test(node)));
  return isFound;
}

/** Whether a variable or field that the code names passes a test. Comments and strings do not count. */
export function someName(root: TS.Node, test: (name: string) => boolean): boolean {
  return someNode(root, (node) => ts.isMemberName(node) && test(node.text));
}

/** `a.b.c` for a chain of names, however it is laid out. */
export function dottedName(expression: TS.Expression): string | undefined {
  const node = unwrap(expression);
  if (!ts.isPropertyAccessExpression(node)) {
    return ts.isIdentifier(node) ? node.text : node.kind === ts.SyntaxKind.ThisKeyword ? "this" : undefined;
  }
  const owner = dottedName(node.expression);
  return owner && `${owner}.${node.name.text}`;
}

export function operatorOf({ operatorToken }: TS.BinaryExpression): string {
  return ts.tokenToString(operatorToken.kind) ?? "";
}
