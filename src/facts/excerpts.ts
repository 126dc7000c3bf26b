import type { ExcerptLine } from "../model/atlas.js";
import type { Span } from "../model/span.js";

const MOST_LINES = 6;
/** A line may be megabytes long. */
const REACH = 200;

function head(text: string): string {
  return text.length > REACH ? `${text.slice(0, REACH)}…` : text;
}

function tail(text: string): string {
  return text.length > REACH ? `…${text.slice(-REACH)}` : text;
}

/** The first lines of a span. `lineOf` must mask credentials, since a cut one no longer looks like one. */
export function excerptOf(span: Span, lineOf: (path: string, line: number) => string | undefined): ExcerptLine[] {
  const last = Math.min(span.endLine, span.line + MOST_LINES - 1);
  const excerpt: ExcerptLine[] = [];
  for (let line = span.line; line <= last; line++) {
    const text = lineOf(span.path, line);
    if (text === undefined) break;
    const start = line === span.line ? span.column - 1 : 0;
    const end = line === span.endLine ? span.endColumn - 1 : text.length;
    excerpt.push({
      line,
      before: tail(text.slice(0, start)),
      marked: head(text.slice(start, end)),
      after: head(text.slice(end)),
    });
  }
  return excerpt;
}
