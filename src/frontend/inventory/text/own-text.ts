import { NOT_TEXT_CALL, NOT_TEXT_KEY } from "../../../knowledge/prompt-names.js";
import { ts, type TS } from "../../compiler.js";
import { calleeName } from "../../modules/top-level.js";
import { isWrapperOrAwait, unwrapAwaited, walk } from "../../syntax.js";

/** A stretch of a prompt's words, with the source line of each of its lines. */
export interface Passage {
  text: string;
  lines: number[];
  start: number;
  end: number;
  /** It is the argument of a call that is waited for, such as one that opens a dialog. */
  isAwaitedOn?: boolean;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", nbsp: " " };

function decodeEntities(text: string): string {
  return text.replace(
    /&(?:#(\d{1,6})|#x([\da-f]{1,5})|(\w+));/gi,
    (whole, decimal?: string, hex?: string, name?: string) => {
      if (name !== undefined) return Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] ?? whole) : whole;
      return String.fromCodePoint(decimal === undefined ? parseInt(hex ?? "", 16) : Number(decimal));
    },
  );
}

function isConcatenation(node: TS.Node): node is TS.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken;
}

function isString(node: TS.Node): node is TS.StringLiteralLike | TS.TemplateExpression {
  return ts.isStringLiteralLike(node) || ts.isTemplateExpression(node);
}

function operandsOf(sum: TS.Node): TS.Node[] {
  const operands: TS.Node[] = [];
  const pending = [sum];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const node = unwrapAwaited(next);
    if (isConcatenation(node)) pending.push(node.right, node.left);
    else operands.push(node);
  }
  return operands;
}

function labelOf(node: TS.Node): string {
  const value = unwrapAwaited(node);
  const named = ts.isCallExpression(value) ? value.expression : value;
  const source = named.end - named.pos < 80 ? named.getText() : "";
  return `‹${/^[\w$.?]+$/.test(source) ? source : "value"}›`;
}

/** Whether nothing inside a node can be prompt text. */
function holdsNoText(node: TS.Node): boolean {
  const { parent } = node;
  if (ts.isTypeNode(node) || ts.isThrowStatement(node) || ts.isImportDeclaration(node)) return true;
  if (ts.isJsxAttributes(node)) return true;
  if (ts.isPropertyAssignment(parent)) {
    return (
      parent.name === node || (isString(node) && ts.isIdentifier(parent.name) && NOT_TEXT_KEY.test(parent.name.text))
    );
  }
  if (!isString(node) && !isConcatenation(node)) return false;
  if (ts.isCallExpression(parent) || ts.isNewExpression(parent)) {
    const name = calleeName(parent);
    return NOT_TEXT_CALL.test(name) || (name.startsWith("replace") && parent.arguments?.[0] === node);
  }
  if (ts.isBinaryExpression(parent)) {
    const operator = parent.operatorToken.kind;
    return operator >= ts.SyntaxKind.EqualsEqualsToken && operator <= ts.SyntaxKind.ExclamationEqualsEqualsToken;
  }
  return ts.isCaseClause(parent) || ts.isElementAccessExpression(parent);
}

/** Whether a string is one line of a list of lines, where even a single word or a blank counts. */
function isListedLine(node: TS.Node): boolean {
  let item = node;
  while (isWrapperOrAwait(item.parent) || ts.isConditionalExpression(item.parent)) item = item.parent;
  const list = item.parent;
  if (ts.isCallExpression(list)) return calleeName(list) === "push";
  return (
    ts.isArrayLiteralExpression(list) &&
    list.elements.slice(0, 20).some((it) => isString(it) && it.getText().includes(" "))
  );
}

class PassageWriter {
  private text = "";
  private lines: number[] = [];
  private lineIsBlank = true;
  /** Expressions inside the passage, which may hold text of their own. */
  readonly inner: TS.Node[] = [];

  constructor(private readonly file: TS.SourceFile) {}

  passage(node: TS.Node): Passage {
    const start = node.getStart(this.file);
    return {
      text: this.text,
      lines: this.lines.length > 0 ? this.lines : [this.lineOf(start)],
      start,
      end: node.end,
      isAwaitedOn: ts.isCallExpression(node.parent) && ts.isAwaitExpression(node.parent.parent),
    };
  }

  expression(whole: TS.Node): void {
    for (const node of operandsOf(whole)) {
      if (ts.isStringLiteralLike(node)) this.literal(node);
      else if (ts.isTemplateExpression(node)) {
        this.literal(node.head);
        for (const span of node.templateSpans) {
          this.expression(span.expression);
          this.literal(span.literal);
        }
      } else if (ts.isJsxElement(node) || ts.isJsxFragment(node)) this.children(node.children);
      else this.value(node);
    }
  }

  private lineOf(position: number): number {
    return this.file.getLineAndCharacterOfPosition(position).line + 1;
  }

  /** A line of the text belongs to the source line of its first word. */
  private write(text: string, line: number): void {
    for (const [index, piece] of text.split("\n").entries()) {
      if (index > 0 || this.lines.length === 0) {
        this.lines.push(line);
        this.lineIsBlank = true;
      }
      if (this.lineIsBlank && piece.trim() !== "") {
        this.lines[this.lines.length - 1] = line;
        this.lineIsBlank = false;
      }
    }
    this.text += text;
  }

  private value(node: TS.Node): void {
    this.write(labelOf(node), this.lineOf(node.getStart(this.file)));
    this.inner.push(node);
  }

  private literal(node: TS.LiteralLikeNode): void {
    const start = node.getStart(this.file);
    let line = this.lineOf(start);
    // An escaped line break starts a line of the text but not of the source; a continuation does the reverse.
    const breaks =
      this.file.text
        .slice(start, node.end)
        .match(/\\[^]|\n/g)
        ?.filter((it) => /^\\?\n|^\\n/.test(it)) ?? [];
    let next = 0;
    for (const [index, piece] of node.text.split("\n").entries()) {
      if (index > 0 && breaks[next++] === "\n") line++;
      this.write(index > 0 ? `\n${piece}` : piece, line);
      for (; breaks[next] === "\\\n"; next++) line++;
    }
  }

  private children(children: readonly TS.JsxChild[]): void {
    for (const child of children) {
      if (ts.isJsxText(child)) this.jsxText(child);
      else if (ts.isJsxExpression(child)) {
        if (child.expression) this.expression(child.expression);
      } else {
        if (!ts.isJsxSelfClosingElement(child)) {
          if (!this.lineIsBlank) this.write("\n", this.lineOf(child.pos));
          this.children(child.children);
        }
        if (!this.lineIsBlank || (ts.isJsxSelfClosingElement(child) && child.tagName.getText() === "br")) {
          this.write("\n", this.lineOf(child.end));
        }
      }
    }
  }

  private jsxText(node: TS.JsxText): void {
    const lines = node.text.split("\n");
    const first = this.lineOf(node.pos);
    let separator = "";
    for (const [index, raw] of lines.entries()) {
      const started = index > 0 ? raw.trimStart() : raw;
      const piece = index < lines.length - 1 ? started.trimEnd() : started;
      if (piece === "") continue;
      this.write(separator + decodeEntities(piece), first + index);
      separator = " ";
    }
  }
}

/** The string, the sum of strings or the JSX text that a literal is a part of. */
export function passageAround(literal: TS.Node): Passage {
  let whole = literal;
  while (isConcatenation(whole.parent) || isWrapperOrAwait(whole.parent) || ts.isJsxText(whole)) whole = whole.parent;
  const writer = new PassageWriter(whole.getSourceFile());
  writer.expression(whole);
  return writer.passage(whole);
}

/** The text written inside a declaration, in order, leaving out the nodes for which `isForeign` holds. */
export function passagesOf(root: TS.Node, isForeign: (node: TS.Node) => boolean): Passage[] {
  const file = root.getSourceFile();
  const passages: Passage[] = [];
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    walk(next, (node) => {
      if (ts.isIdentifier(node) || (node !== root && isForeign(node)) || holdsNoText(node)) return false;
      if (!isString(node) && !isConcatenation(node) && !ts.isJsxElement(node) && !ts.isJsxFragment(node)) return true;
      const writer = new PassageWriter(file);
      writer.expression(node);
      const passage = writer.passage(node);
      const words = passage.text.replace(/‹[^›]*›/g, "x").trim();
      if (/\s|^[#<[]|[^\0-\u036f]/.test(words) || isListedLine(node)) passages.push(passage);
      for (const inner of writer.inner) pending.push(inner);
      return false;
    });
  }
  return passages.sort((a, b) => a.start - b.start);
}
