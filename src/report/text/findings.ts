import { groupBy, type Group } from "../../model/groups.js";
import type { Finding } from "../../model/results.js";
import { foldByCause, gravestFirst } from "../grouping.js";
import { shortPaths } from "../short-names.js";
import { visible } from "../visible.js";
import { count, list, number, place, remarksOn } from "../wording.js";
import { codeFrame } from "./code-frame.js";
import { clip, firstFew, indent, palette, severityPaint, table, type LineReader, type TextOptions } from "./layout.js";

const MAX_FOLDED = 12;
const MAX_NOTES_PER_RULE = 12;
const MAX_NOTE_DETAILS = 2;
const MAX_NOTE_PLACES = 3;

/** Errors and warnings with their code frames, then the notes in brief. */
export function findingBlocks(findings: readonly Finding[], lineOf: LineReader, options: TextOptions): string[][] {
  if (options.verbose) return gravestFirst(findings).map((finding) => framed([finding], lineOf, options));
  const groups = foldByCause(findings);
  const notes = groups.filter(([first]) => first.severity === "note");
  return [
    ...groups.filter(([first]) => first.severity !== "note").map((group) => framed(group, lineOf, options)),
    ...groupBy(notes, ([first]) => first.rule).map((ofRule) => briefNotes(ofRule, options)),
  ];
}

function headline({ severity, rule, message }: Finding, options: TextOptions): string {
  const text = `: ${visible(message)}`;
  const kind = severityPaint(severity, options)(`${severity}[${visible(rule)}]`);
  return kind + (severity === "note" ? text : palette(options).bold(text));
}

function framed([first, ...others]: Group<Finding>, lineOf: LineReader, options: TextOptions): string[] {
  const { blue, bold } = palette(options);
  const { lines, gutter } = codeFrame(first, lineOf, options);
  const remark = (text: string): string =>
    `${gutter} ${blue("=")} ${visible(text).replace(/^(help|example):/, (label) => bold(label))}`;
  const block = [headline(first, options), ...lines, ...remarksOn(first).map(remark)];
  if (others.length === 0) return block;
  const folded = firstFew(others, MAX_FOLDED, options, (shown) =>
    table(shown.map((other) => [place(other), other.message === first.message ? "" : other.message])),
  );
  return [
    ...block,
    remark(`${number(others.length)} more with the same cause: ${first.cause}`),
    ...indent(folded, gutter.length + 5),
  ];
}

function briefNotes(groups: Group<Group<Finding>>, options: TextOptions): string[] {
  const lines = groups.slice(0, MAX_NOTES_PER_RULE).flatMap((group) => briefNote(group, options));
  const left = groups.slice(MAX_NOTES_PER_RULE).flat().length;
  if (left === 0) return lines;
  const notice = `… and ${count(left, `more ${visible(groups[0][0].rule)} note`)}; --verbose shows all, in full`;
  return [...lines, palette(options).dim(notice)];
}

function briefNote([first, ...others]: Group<Finding>, options: TextOptions): string[] {
  const { blue, dim } = palette(options);
  const places = [...others, ...first.related];
  const short = shortPaths([first, ...places].map(({ path }) => path));
  const elsewhere = [...new Set(places.map(({ path, line }) => place({ path: short(path), line })))];
  const also = elsewhere.length > 0 ? `, also ${list(elsewhere, MAX_NOTE_PLACES)}` : "";
  const details = firstFew(first.details ?? [], MAX_NOTE_DETAILS, options, (shown) =>
    shown.map((detail) => dim(clip(detail, options.width - 6))),
  );
  return [
    headline(first, options),
    `  ${blue("-->")} ${visible(place(first))}${dim(visible(also))}`,
    ...indent(details, 6),
  ];
}
