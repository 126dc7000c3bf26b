import type { ExplainFunction, Place, Presence } from "../../model/results.js";
import { nestByClauses, type Nested } from "../nesting.js";
import { outline } from "../outline.js";
import { shortPaths } from "../short-names.js";
import { visible } from "../visible.js";
import { count, number, oneLine, place, wordCount } from "../wording.js";
import {
  clip,
  firstFew,
  firstLines,
  hanging,
  indent,
  palette,
  section,
  table,
  widthOf,
  type Paint,
  type TextOptions,
} from "./layout.js";

type ExplainedSegment = ExplainFunction["segments"][number];

const MARKS: Record<Presence, string> = { present: "+", conditional: "?", absent: "-" };
const MAX_PLACE_WIDTH = 28;
const LEAST_TEXT_WIDTH = 40;
const MAX_HEADINGS = 24;
const MAX_CONDITION_LINES = 4;
const MAX_GAPS = 10;
const LONG_TEXT_WORDS = 40;

export function functionBlocks(explained: ExplainFunction, options: TextOptions): string[][] {
  const { bold, dim } = palette(options);
  // Separators say nothing, and a builder has dozens.
  const worded = explained.segments.filter((segment) => options.verbose || segment.text.trim() !== "");
  // The segments of a classifier or a fallback chain would only repeat its results.
  const isResult = ({ text }: ExplainedSegment): boolean =>
    explained.results.some(({ value }) => [text, `"${text}"`].includes(value));
  const segments = worded.every(isResult) ? [] : worded;
  const otherFiles = [...new Set([...segments, ...explained.results].map(({ path }) => path))].filter(
    (path) => path !== explained.path,
  );
  const short = shortPaths(otherFiles);
  const where = ({ path, line }: Place): string => (path === explained.path ? `${line}` : `${short(path)}:${line}`);
  const inputs =
    explained.inputs.length > 0 ? hanging("Inputs for --set: ", explained.inputs.join(", "), options.width) : [];
  const definitions = explained.definitions.flatMap(({ name, meaning }) =>
    hanging(`${name} = `, meaning, options.width - 2),
  );
  const gaps = firstFew(explained.gaps, MAX_GAPS, options, (shown) =>
    table(shown.map((gap) => [place(gap), gap.reason])),
  );
  const empty = segments.length + explained.results.length === 0;
  return [
    [bold(visible(explained.id)) + dim(`  line ${explained.line}`), ...legend(segments, options)],
    empty ? ["It emits no text that the analysis can see."] : [],
    segmentLines(segments, where, options),
    section("Results, in order", resultLines(explained.results, where, options), options),
    section("Where", definitions, options),
    section("Files", otherFiles.filter((path) => short(path) !== path).map(visible), options),
    section("Gaps", gaps, options),
    inputs.map((line) => dim(line)),
  ];
}

function presencePaint(presence: Presence, options: TextOptions): Paint {
  const { green, yellow, red } = palette(options);
  return { present: green, conditional: yellow, absent: red }[presence];
}

function legend(segments: readonly ExplainedSegment[], options: TextOptions): string[] {
  const counts = (["present", "conditional", "absent"] as const).flatMap((presence) => {
    const found = segments.filter((segment) => segment.presence === presence).length;
    return found > 0 ? [`${number(found)} ${presence} (${presencePaint(presence, options)(MARKS[presence])})`] : [];
  });
  return segments.length > 0 ? [`${count(segments.length, "segment")}: ${counts.join(", ")}`] : [];
}

function segmentLines(segments: ExplainedSegment[], where: (at: Place) => string, options: TextOptions): string[] {
  const { dim, magenta } = palette(options);
  // A prompt file that starts at its first line needs no more than its name, which leads its text.
  const isWholeFile = ({ prompt, path, line }: ExplainedSegment): boolean => prompt === path && line === 1;
  const placeOf = (segment: ExplainedSegment): string => (isWholeFile(segment) ? "" : visible(where(segment)));
  const placeWidth = segments.reduce((widest, segment) => Math.max(widest, widthOf(placeOf(segment))), 0);
  // A few long file names must not push all the text to the right, so then they follow their text.
  const inMargin = (text: string): boolean => placeWidth <= MAX_PLACE_WIDTH / 2 || /^\d*$/.test(text);
  const margin = segments
    .map(placeOf)
    .reduce((widest, text) => Math.max(widest, inMargin(text) ? widthOf(text) : 0), 0);
  const blank = " ".repeat(margin + 4);
  const shortPrompt = shortPaths(segments.flatMap((segment) => segment.prompt ?? []));
  let destination: string | undefined;
  let previousPrompt: string | undefined;

  const draw = (node: Nested<ExplainedSegment>, depth: number): string[] => {
    const guides = dim("│ ".repeat(depth));
    const room = Math.max(LEAST_TEXT_WIDTH, options.width - blank.length - 2 * depth);
    if (!("segment" in node)) {
      const limit = isAbsent(node) ? 1 : MAX_CONDITION_LINES;
      const heading = firstLines(hanging(`${node.keyword} `, node.condition, room), limit, options).map(
        (line) => blank + guides + magenta(line.trimEnd()),
      );
      return [...heading, ...node.children.flatMap((child) => draw(child, depth + 1))];
    }
    const { segment } = node;
    const { prompt } = segment;
    const at = placeOf(segment);
    const remarks = [
      ...(inMargin(at) ? [] : [at]),
      ...sourceRemarks(segment),
      ...(segment.destination === destination
        ? []
        : [segment.destination ? `into ${segment.destination}` : "returned"]),
    ];
    destination = segment.destination;
    const source =
      prompt !== undefined && (isWholeFile(segment) || prompt !== previousPrompt) ? shortPrompt(prompt) : undefined;
    previousPrompt = prompt;
    const label = inMargin(at) ? at : "";
    const lead = `${presencePaint(segment.presence, options)(MARKS[segment.presence])} ${" ".repeat(margin - widthOf(label))}${dim(label)}  `;
    return textLines(segment, source, remarks, room, options).map(
      (line, index) => (index === 0 ? lead : blank) + guides + line,
    );
  };
  return nestByClauses(segments).flatMap((node) => draw(node, 0));
}

function isAbsent(node: Nested<ExplainedSegment>): boolean {
  return "segment" in node ? node.segment.presence === "absent" : node.children.every(isAbsent);
}

function sourceRemarks({ text, repeats }: ExplainedSegment): string[] {
  const words = wordCount(text);
  return [...(words > LONG_TEXT_WORDS ? [count(words, "word")] : []), ...(repeats ? ["repeats"] : [])];
}

function textLines(
  segment: ExplainedSegment,
  source: string | undefined,
  remarks: string[],
  room: number,
  options: TextOptions,
): string[] {
  const { dim, cyan, green } = palette(options);
  const lead = source === undefined ? "" : visible(`[${source}] `);
  const aside = remarks.length > 0 ? visible(`  [${remarks.join(", ")}]`) : "";
  const paint = (line: string): string =>
    segment.presence === "absent" ? dim(line) : line.replace(/‹[^‹›]*›/g, (value) => cyan(value));
  const firstRoom = Math.max(LEAST_TEXT_WIDTH, room - widthOf(lead + aside));
  const lines = options.verbose
    ? wholeText(segment.text).map(paint)
    : firstFew(outline(segment.text), MAX_HEADINGS, options, (shown) =>
        shown.map(({ text, more }, index) => paint(clip(more ? `${text} …` : text, index === 0 ? firstRoom : room))),
      );
  return lines.map((line, index) => (index === 0 ? green(lead) + line + dim(aside) : line));
}

function wholeText(text: string): string[] {
  return text.trim() === ""
    ? [JSON.stringify(text)].map(visible)
    : text.replaceAll("\t", "    ").split("\n").map(visible);
}

function resultLines(
  results: ExplainFunction["results"],
  where: (at: Place) => string,
  options: TextOptions,
): string[] {
  const { dim, magenta } = palette(options);
  return results.flatMap((result) => {
    const at = where(result);
    const value = options.verbose ? visible(result.value) : clip(oneLine(result.value), options.width - 16);
    const conditions = result.conditions.flatMap((condition, index) =>
      ["always", "otherwise"].includes(condition)
        ? [condition]
        : hanging(index === 0 ? "if " : "or ", condition, options.width - 6),
    );
    return [
      `${presencePaint(result.presence, options)(MARKS[result.presence])} ${value}  ${dim(visible(/^\d+$/.test(at) ? `line ${at}` : at))}`,
      ...indent(
        conditions.map((line) => magenta(line)),
        4,
      ),
    ];
  });
}
