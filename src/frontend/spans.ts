import type { Span } from "../model/span.js";
import type { TS } from "./compiler.js";

export function spanBetween(file: TS.SourceFile, start: number, end: number): Span {
  const first = file.getLineAndCharacterOfPosition(start);
  const last = file.getLineAndCharacterOfPosition(end);
  return {
    path: file.fileName,
    line: first.line + 1,
    column: first.character + 1,
    endLine: last.line + 1,
    endColumn: last.character + 1,
  };
}

export function spanOf(node: TS.Node): Span {
  const file = node.getSourceFile();
  return spanBetween(file, node.getStart(file), node.end);
}
