import { groupBy, type Group } from "../../model/groups.js";
import type { Finding } from "../../model/results.js";
import type { Span } from "../../model/span.js";
import { visible, withoutCiCommands } from "../visible.js";
import { count } from "../wording.js";
import { clip, palette, severityPaint, widthOf, type LineReader, type TextOptions } from "./layout.js";

/** The part of a span that lies on one line. `start` and `end` index that line's text. */
interface Underline {
  line: number;
  text: string;
  start: number;
  end: number;
  primary: boolean;
  label: string;
}

interface LabelledSpan extends Span {
  primary: boolean;
  label: string;
}

const MAX_RELATED = 5;
const MAX_SPAN_LINES = 4;
const MAX_INDENT = 4;
const TAB = "    ";

export interface Frame {
  lines: string[];
  /** Blank space as wide as the line numbers. */
  gutter: string;
}

/** The source lines of a finding and of its related locations, with each span underlined and labelled. */
export function codeFrame(finding: Finding, lineOf: LineReader, options: TextOptions): Frame {
  const { blue } = palette(options);
  const related = options.verbose ? finding.related : finding.related.slice(0, MAX_RELATED);
  const spans: LabelledSpan[] = [
    { ...finding, primary: true, label: finding.label ?? "" },
    ...related.map((remark) => ({ ...remark, primary: false, label: remark.message })),
  ];
  const gutter = " ".repeat(spans.reduce((widest, span) => Math.max(widest, String(span.endLine).length), 2));
  const arrow = gutter + blue("-->");
  const lines = groupBy(spans, (span) => span.path).flatMap(fileFrame);
  const left = finding.related.length - related.length;
  if (left > 0) lines.push(`${arrow} and ${count(left, "more place")}`);
  return { lines, gutter };

  function fileFrame(inFile: Group<LabelledSpan>): string[] {
    const address = ({ path, line, column }: Span): string => `${visible(path)}:${line}:${column}`;
    const underlines = inFile.flatMap((span) => underlinesOf(span, lineOf));
    if (underlines.length === 0) {
      return inFile.map((span) => `${arrow} ${address(span)}  ${visible(span.label)}`.trimEnd());
    }
    underlines.sort((a, b) => a.line - b.line || a.start - b.start);
    const bar = `${gutter} ${blue("|")}`;
    return [`${arrow} ${address(inFile[0])}`, bar, ...drawLines(dedent(underlines)), bar];
  }

  function drawLines(underlines: Underline[]): string[] {
    const room = options.width - gutter.length - 3;
    return groupBy(underlines, (underline) => underline.line).flatMap((onLine) => {
      const numbered = blue(`${String(onLine[0].line).padStart(gutter.length)} |`);
      let previous: string | undefined;
      return onLine.flatMap((underline) => {
        const { source, offset, length } = excerpt(underline, room);
        const paint = underline.primary ? severityPaint(finding.severity, options) : blue;
        const marks = `${(underline.primary ? "^" : "-").repeat(length)} ${visible(underline.label)}`.trimEnd();
        const marksRow = `${gutter} ${blue("|")} ${" ".repeat(offset)}${paint(marks)}`;
        const rows = source === previous ? [marksRow] : [`${numbered} ${source}`.trimEnd(), marksRow];
        previous = source;
        return rows;
      });
    });
  }
}

/** A long span keeps its first two lines and its last, which carries the label. */
function underlinesOf(span: LabelledSpan, lineOf: LineReader): Underline[] {
  const last = span.endLine > span.line && span.endColumn === 1 ? span.endLine - 1 : Math.max(span.line, span.endLine);
  const height = last - span.line + 1;
  const numbers =
    height <= MAX_SPAN_LINES
      ? Array.from({ length: height }, (_, index) => span.line + index)
      : [span.line, span.line + 1, last];
  const underlines = numbers.flatMap((line) => {
    const text = lineOf(span.path, line)?.trimEnd();
    if (text === undefined || (text === "" && line !== span.line)) return [];
    const start = Math.min(line === span.line ? span.column - 1 : indentOf(text), text.length);
    const end = Math.max(start, Math.min(line === span.endLine ? span.endColumn - 1 : Infinity, text.length));
    // A span that points only at indentation means the line.
    const marked = end <= indentOf(text) ? { start: indentOf(text), end: text.length } : { start, end };
    return [{ line, text, ...marked, primary: span.primary, label: "" }];
  });
  return underlines.map((underline, index) =>
    index === underlines.length - 1 ? { ...underline, label: span.label } : underline,
  );
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** Deep indentation that all lines share only wastes columns. */
function dedent(underlines: Underline[]): Underline[] {
  const shared = underlines.reduce((least, { text, start }) => Math.min(least, indentOf(text), start), Infinity);
  if (spell(underlines[0]?.text.slice(0, shared) ?? "").length <= MAX_INDENT) return underlines;
  return underlines.map((underline) => ({
    ...underline,
    text: underline.text.slice(shared),
    start: underline.start - shared,
    end: underline.end - shared,
  }));
}

function spell(source: string): string {
  return withoutCiCommands(`|${visible(source.replaceAll("\t", TAB))}`).slice(1);
}

/** As much of the line as fits in `room` columns with the span in view, and the columns that the span takes. */
function excerpt({ text, start, end }: Underline, room: number): { source: string; offset: number; length: number } {
  // A line may be megabytes long, so only what could be shown is measured.
  const reach = room * 2;
  let before = spell(text.slice(Math.max(0, start - reach), start));
  const inside = spell(text.slice(start, Math.min(end, start + reach)));
  const rest = spell(text.slice(start, start + reach));
  const lead = Math.max(Math.floor(room / 4), room - widthOf(rest));
  if (widthOf(before) + widthOf(inside) > room - 1 && widthOf(before) > lead) {
    before = reverse(clip(reverse(before), lead));
  }
  const offset = widthOf(before);
  return {
    source: before + clip(rest, room - offset),
    offset,
    length: Math.max(1, Math.min(widthOf(inside), room - offset)),
  };
}

function reverse(text: string): string {
  return [...text].reverse().join("");
}
