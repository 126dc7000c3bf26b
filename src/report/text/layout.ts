import { Chalk, type ChalkInstance } from "chalk";
import { eastAsianWidth } from "get-east-asian-width";
import type { Severity } from "../../model/settings.js";
import { visible, withoutCiCommands } from "../visible.js";
import { number } from "../wording.js";

export interface TextOptions {
  colour: boolean;
  /** Columns to fit source lines, prompt text and tables into. */
  width: number;
  /** Fold, shorten and leave out nothing. */
  verbose: boolean;
}

/** Gives a line of a file, or nothing if it cannot be read. */
export type LineReader = (path: string, line: number) => string | undefined;

export type Paint = (text: string) => string;

const MAX_HANG = 4;
const COLOURED = new Chalk({ level: 1 });
const UNCOLOURED = new Chalk({ level: 0 });
const ZERO_WIDTH = /[\p{Nonspacing_Mark}\p{Enclosing_Mark}\p{Default_Ignorable_Code_Point}]/u;

export function palette({ colour }: TextOptions): ChalkInstance {
  return colour ? COLOURED : UNCOLOURED;
}

export function severityPaint(severity: Severity, options: TextOptions): ChalkInstance {
  const { red, yellow, cyan } = palette(options);
  return { error: red.bold, warning: yellow.bold, note: cyan }[severity];
}

/** How many terminal columns the text takes. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    const point = character.codePointAt(0) ?? 0;
    if (point < 0x7f) width += 1;
    else if (!ZERO_WIDTH.test(character)) width += eastAsianWidth(point);
  }
  return width;
}

/** The start of the text, made visible, in at most `width` columns. */
export function clip(text: string, width: number): string {
  let kept = "";
  let used = 0;
  let cut = "";
  for (const character of text) {
    const shown = visible(character);
    if (used < width) cut = kept;
    used += widthOf(shown);
    if (used > width) return `${cut}…`;
    kept += shown;
  }
  return kept;
}

/** The text, made visible and broken at spaces into lines of about `width` columns. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line: string[] = [];
  let used = 0;
  for (const word of visible(text).split(" ")) {
    if (used > 0 && used + widthOf(word) > width) {
      lines.push(line.join(" "));
      [line, used] = [[], 0];
    }
    line.push(word);
    used += widthOf(word) + 1;
  }
  return [...lines, line.join(" ")];
}

/** Wrapped text after a lead, with the later lines indented. */
export function hanging(lead: string, text: string, width: number): string[] {
  const margin = " ".repeat(Math.min(widthOf(lead), MAX_HANG));
  return wrap(lead + text, width - margin.length).map((line, index) => (index === 0 ? line : margin + line));
}

/** At most `limit` lines of a wrapped text, unless verbose. */
export function firstLines(lines: string[], limit: number, options: TextOptions): string[] {
  if (options.verbose || lines.length <= limit) return lines;
  return [...lines.slice(0, limit - 1), `${lines[limit - 1]} …`];
}

export interface Column {
  alignRight?: boolean;
  paint?: Paint;
}

/** Rows with aligned columns. Cells are made visible, and a column that is empty throughout takes no room. */
export function table(rows: readonly (readonly string[])[], columns: readonly Column[] = []): string[] {
  const cells = rows.map((row) => row.map(visible));
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach((cell, index) => {
      widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
    });
  }
  return cells.map((row) =>
    row
      .flatMap((cell, index) => {
        if (!widths[index]) return [];
        const padding = " ".repeat(widths[index] - widthOf(cell));
        const painted = columns[index]?.paint?.(cell) ?? cell;
        return columns[index]?.alignRight ? padding + painted : painted + padding;
      })
      .join("  ")
      .trimEnd(),
  );
}

export function indent(lines: readonly string[], columns = 2): string[] {
  return lines.map((line) => (line === "" ? line : " ".repeat(columns) + line));
}

/** Draws the first few items and says how many are left. One alone is never left, as the notice takes its room. */
export function firstFew<Item>(
  items: readonly Item[],
  limit: number,
  options: TextOptions,
  draw: (shown: readonly Item[]) => string[],
): string[] {
  if (options.verbose || items.length <= limit + 1) return draw(items);
  return [...draw(items.slice(0, limit)), palette(options).dim(`… and ${number(items.length - limit)} more`)];
}

/** A title over indented lines, or nothing if there are none. */
export function section(title: string, lines: readonly string[], options: TextOptions): string[] {
  return lines.length === 0 ? [] : [palette(options).bold(visible(title)), ...indent(lines)];
}

/** The finished report: the blocks that have lines, with a blank line between them. */
export function assemble(blocks: readonly (readonly string[])[]): string {
  const paragraphs = blocks.filter((block) => block.length > 0).map((block) => `${block.join("\n")}\n`);
  return withoutCiCommands(paragraphs.join("\n"));
}
