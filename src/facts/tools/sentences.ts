import { DOUBTS, NEGATIONS, SAMPLE_LEADS } from "../../knowledge/tool-words.js";
import { oneOf } from "../../knowledge/words.js";
import type { Edit } from "../../model/fix.js";
import type { Prompt } from "../../model/prompt.js";
import type { Span } from "../../model/span.js";
import { fenceReader } from "../../prose/fences.js";
import { fact, type Facts, livePrompts } from "../facts.js";
import { spanInPrompt } from "../prompt-positions.js";

/** A word of a prompt that could be a name in code. */
export interface Word {
  prompt: Prompt;
  name: string;
  /** In the prompt's text. */
  index: number;
  isQuoted: boolean;
  /** The rest of its sentence, without the quotes around the word. */
  before: string;
  after: string;
}

/** The places of one name in one prompt. */
export type Words = [Word, ...Word[]];

const REACH = 400;
/** Not a part of a path, an address, a flag, a variable, a tag or a member. */
const NAME = /(?<![\w./\\$@#<{‹-]|\w:)[A-Za-z]\w*(?:-\w+)*(?![\w\\>}›*-]|[./]\w)|(?<=\*\*)[A-Za-z][\w-]*(?=\*\*)/g;
const NOT_PROSE = /^---\n[^]*?\n---$|<!--[^]*?-->|<((?:\w+[-_])?examples?)\b[^<>]*>[^]*?<\/\1>/gm;
/** A full stop, an empty line, a line that starts an item, a row, a heading or a tag, or the end of a heading. */
const STOP = /[.!?](?<!\be\.g\.|\bi\.e\.)\**\s|\n[ \t]*(?=\n|[-*+] |[|#<]|\d+\. )|\n(?<=(?:^|\n)#[^\n]*\n)/g;
const QUOTES = /[`"'*]+/.source;
const [OPENING, CLOSING] = [new RegExp(`${QUOTES}$`), new RegExp(`^${QUOTES}`)];

export const anyOf = (words: readonly string[]): string => `(?<![\\w-])${oneOf(words)}(?![\\w-])`;
const DOUBT = new RegExp(anyOf(DOUBTS), "i");
const SAMPLE = new RegExp(anyOf(SAMPLE_LEADS), "i");
const NEGATION = new RegExp(`${anyOf(NEGATIONS)}(?:(?![;:—]| - |, (?:use|call) | but )[^])*$`, "i");

/** The text with spaces in place of its front matter, code blocks, comments and worked examples. */
function proseOf(text: string): string {
  const blank = (found: string): string => found.replace(/[^\n]/g, " ");
  const isFenced = fenceReader();
  return text
    .replace(NOT_PROSE, (found: string, _tag, at: number) => (found.startsWith("-") && at > 0 ? found : blank(found)))
    .split("\n")
    .map((line) => (isFenced(line) ? " ".repeat(line.length) : line))
    .join("\n");
}

/** The sentences of the live prompts, without the blank ones. */
const sentencesOf = fact((facts) =>
  livePrompts(facts).flatMap((prompt) => {
    const prose = proseOf(prompt.text);
    const sentences: { prompt: Prompt; text: string; start: number }[] = [];
    let start = 0;
    for (const { 0: stop, index } of `${prose}\n\n`.matchAll(STOP)) {
      const text = prose.slice(start, index);
      if (/\w/.test(text)) sentences.push({ prompt, text, start });
      start = index + stop.length;
    }
    return sentences;
  }),
);

/** The words that pass a test, in the sentences that pass another. `next` is the character after the word. */
export function wordsWhere(
  facts: Facts,
  isWanted: (sentence: string, prompt: Prompt) => boolean,
  test: (name: string, next: string) => boolean,
): Word[] {
  const words: Word[] = [];
  for (const { prompt, text, start } of sentencesOf(facts)) {
    for (const { 0: name, index } of isWanted(text, prompt) ? text.matchAll(NAME) : []) {
      const end = index + name.length;
      if (!test(name, text[end] ?? "")) continue;
      const isQuoted = text[index - 1] === text[end] && /[`"']/.test(text[end] ?? "");
      const before = text.slice(Math.max(0, index - REACH), index).replace(OPENING, "");
      const after = text.slice(end, end + REACH).replace(CLOSING, "");
      words.push({ prompt, name, index: start + index, isQuoted, before, after });
    }
  }
  return words;
}

/** Whether the sentence doubts that the thing exists, gives it as a sample, or forbids it. */
export function isHedged({ before, after }: Word): boolean {
  return DOUBT.test(`${before} ${after}`) || SAMPLE.test(before) || NEGATION.test(before);
}

export function spanOfWord(facts: Facts, { prompt, index, name }: Word): Span {
  return spanInPrompt(facts, prompt, index, name.length);
}

/** The edits that put another name in the place of each word, unless the source spells one of them in pieces. */
export function renaming(facts: Facts, words: readonly Word[], text: string): Edit[] {
  const edits = words.map((word) => ({ ...spanOfWord(facts, word), text }));
  return edits.every(({ column, endColumn }, at) => endColumn - column === words[at]!.name.length) ? edits : [];
}
