import { type Edit, editBetween } from "../../model/fix.js";
import type { Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { parseText } from "../modules/parse.js";
import { nameText, walk } from "../syntax.js";

export type SourceFile = TS.SourceFile;

export function sourceFileOf(path: string, text: string): SourceFile | undefined {
  const parsed = /\.[cm]?[jt]sx?$/.test(path) ? parseText(path, text) : undefined;
  return parsed && "file" in parsed ? parsed.file : undefined;
}

export function offsetsOf(file: SourceFile, { line, column, endLine, endColumn }: Span): [start: number, end: number] {
  const starts = file.getLineStarts();
  return [starts[line - 1]! + column - 1, starts[endLine - 1]! + endColumn - 1];
}

/** The smallest node that holds the whole span. */
export function nodeAround(file: SourceFile, span: Span): TS.Node {
  const [start, end] = offsetsOf(file, span);
  let found: TS.Node = file;
  walk(file, (node) => {
    if (!(node.pos <= start && end <= node.end)) return false;
    found = node;
    return true;
  });
  return found;
}

/** The names of the declarations around a span that lie outside any function: each alone, and as `Outer.inner`. */
export function declarationsAround(file: SourceFile, span: Span): string[] {
  let names: string[] = [];
  for (let node = nodeAround(file, span); node !== file; node = node.parent) {
    if (ts.isFunctionLike(node)) names = [];
    const name = ts.isPropertyAccessExpression(node) ? undefined : nameText((node as TS.NamedDeclaration).name);
    if (name !== undefined) names.unshift(name);
  }
  return [...new Set([...names, ...names.map((_, at) => names.slice(0, at + 1).join("."))])];
}

/** The function that holds a node, looking through callbacks that are one expression; else the file. */
export function bodyAround(node: TS.Node): TS.Node {
  const holdsStatements = (above: TS.Node): boolean => ts.isBlock(above) && ts.isFunctionLike(above.parent);
  const body = ts.findAncestor(node, (above) => holdsStatements(above) || ts.isSourceFile(above.parent));
  return body ?? node.getSourceFile();
}

export function nodesIn<Found extends TS.Node>(root: TS.Node, fits: (node: TS.Node) => node is Found): Found[] {
  const found: Found[] = [];
  walk(root, (node) => void (fits(node) && found.push(node)));
  return found;
}

export function editIn(file: SourceFile, start: number, end: number, text: string): Edit {
  return editBetween(file.fileName, file.text, start, end, text);
}

export function replacing(node: TS.Node, text: string): Edit {
  return editIn(node.getSourceFile(), node.getStart(), node.end, text);
}

export function before(node: TS.Node, text: string): Edit {
  return editIn(node.getSourceFile(), node.getStart(), node.getStart(), text);
}

export function after(node: TS.Node, text: string): Edit {
  return editIn(node.getSourceFile(), node.end, node.end, text);
}
