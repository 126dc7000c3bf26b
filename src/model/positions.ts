import type { Span } from "./span.js";

export type Position = Pick<Span, "line" | "column">;

export function positionAt(text: string, offset: number): Position {
  const before = text.slice(0, offset);
  return { line: before.split("\n").length, column: offset - before.lastIndexOf("\n") };
}

/** Gives the offsets of a span in a text with any line ends; undefined for one that does not lie in it. */
export function offsetsIn(text: string): (span: Span) => [start: number, end: number] | undefined {
  const ends = [...text.matchAll(/\r\n?|\n|$/g)];
  const offsetOf = (line: number, column: number): number => {
    const above = ends[line - 2];
    const offset = (above ? above.index + above[0].length : 0) + column - 1;
    return offset <= (ends[line - 1]?.index ?? -1) ? offset : NaN;
  };
  return ({ line, column, endLine, endColumn }) => {
    const [start, end] = [offsetOf(line, column), offsetOf(endLine, endColumn)];
    return start <= end ? [start, end] : undefined;
  };
}

/** Whether a position lies in a span, or at either end of it. */
export function touches(span: Span, { line, column }: Position): boolean {
  const hasBegun = line > span.line || (line === span.line && column >= span.column);
  return hasBegun && (line < span.endLine || (line === span.endLine && column <= span.endColumn));
}
