import { fenceReader } from "./fences.js";
import { countTokens } from "./tokens.js";

/** Shorter texts are alike by chance. */
export const LEAST_TOKENS = 20;

/** Offsets into a text, the end exclusive. */
export interface Stretch {
  start: number;
  end: number;
}

/** The unit in which copies are looked for: a paragraph, a long list item, a fenced block or a run of short lines. */
export interface Passage extends Stretch {
  tokens: number;
  code: boolean;
}

/** A heading or an opening tag and what follows it up to the next. `start` is that of the heading. */
export interface Section extends Stretch {
  title?: string;
  /** Whether it lies in a tag such as `<example>`, where repetition is the point. */
  example: boolean;
  /** Never empty. They hold every word of the section but the heading. */
  passages: Passage[];
}

const FRONT_MATTER = /^---[ \t]*\n(?=[\w"'#-]+[^\n]{0,80}:)(?:.*\n){0,200}?---[ \t]*(?:\n|$)/;
const HEADING = /^#{1,6}[ \t]+(\S.*)$/s;
const TAG = /^<(\/?)([A-Za-z][\w.:-]*)(?:\s[^<>]*)?>$/;
const RULER = /^(?:-{3,}|={3,}|\*{3,}|_{3,})$/;
export const LIST_ITEM = /^(?:[-*+•|]|\d{1,3}[.)])\s/;
const SENTENCE_END = /[.!?:。！？›][)"'`*]{0,3}$/;
const EXAMPLE_TAG = /example|sample/i;

/** Splits a prompt with one pass over its lines. Front matter is metadata and belongs to no section. */
export function splitSections(text: string): Section[] {
  const sections: Section[] = [];
  const isFenced = fenceReader();
  let section: Section | undefined;
  let open: Passage | undefined;
  let exampleDepth = 0;
  let previous = { text: "", tokens: 0 };

  const startSection = (start: number, title?: string): Section => {
    open = undefined;
    sections.push((section = { start, end: start, title, example: exampleDepth > 0, passages: [] }));
    return section;
  };
  const addLine = (start: number, end: number, tokens: number, code: boolean): void => {
    const { passages } = section ?? startSection(start);
    if (open?.code !== code) passages.push((open = { start, end, tokens: 0, code }));
    open.end = end;
    open.tokens += tokens;
  };

  let offset = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  for (const raw of text.slice(offset).split("\n")) {
    const line = raw.trim();
    const start = offset + raw.length - raw.trimStart().length;
    offset += raw.length + 1;
    const tokens = countTokens(line);
    if (isFenced(raw)) {
      if (line !== "") addLine(start, start + line.length, tokens, true);
      continue;
    }
    const heading = line.startsWith("#") ? HEADING.exec(line) : null;
    const tag = line.startsWith("<") ? TAG.exec(line) : null;
    if (heading && tokens < LEAST_TOKENS) {
      startSection(start, heading[1]);
    } else if (tag && !line.endsWith("/>")) {
      const closes = tag[1] === "/";
      if (EXAMPLE_TAG.test(tag[2]!)) exampleDepth = Math.max(0, exampleDepth + (closes ? -1 : 1));
      if (closes) section = open = undefined;
      else startSection(start, `<${tag[2]}>`);
    } else if (line === "" || RULER.test(line)) {
      open = undefined;
    } else {
      // A long line that ends a sentence is a paragraph of its own; a wrapped line is never that long.
      const afterLongLine = previous.tokens >= LEAST_TOKENS && SENTENCE_END.test(previous.text);
      const beforeLongLine = tokens >= LEAST_TOKENS && SENTENCE_END.test(previous.text);
      if (afterLongLine || beforeLongLine || LIST_ITEM.test(line)) open = undefined;
      addLine(start, start + line.length, tokens, false);
    }
    previous = { text: line.slice(-4), tokens };
  }

  return sections
    .filter(({ passages }) => passages.length > 0)
    .map((found) => ({ ...found, end: found.passages.at(-1)!.end, passages: joinShort(found.passages) }));
}

/** Neighbours too short to judge alone are judged together. The cuts depend on nearby text only, so copies cut alike. */
function joinShort(passages: Passage[]): Passage[] {
  const joined: Passage[] = [];
  let run: Passage | undefined;
  for (const passage of passages) {
    if (run && passage.tokens < LEAST_TOKENS) {
      run.end = passage.end;
      run.tokens += passage.tokens;
      run.code &&= passage.code;
    } else {
      joined.push(passage);
      run = passage.tokens < LEAST_TOKENS ? passage : undefined;
    }
  }
  return joined;
}
