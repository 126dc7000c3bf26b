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

const REACH = 400;
/** Not a part of a path, an address, a flag, a variable, a tag or a member. */
const NAME = /(?<![\w./\\$@#<{‹-]|\w:)[A-Za-z]\w*(?:-\w+)*(?![\w\\>}›*-]|[./]\w)|(?<=\*\*)[A-Za-z][\w-]*(?=\*\*)/g;
const NOT_PROSE = /^---\n[^]*?\n---$|<!--[^]*?-->|<((?:\w+[-_])?examples?)\b[^<>]*>[^]*?<\/\1>/gm;
/** A full stop, an empty line, or a line that starts an item, a row, a heading or a tag. */
const STOP = /(?<!\be\.g|\bi\.e)[.!?]\**\s|\n\s*(?:\n|[-*+] |[|#<]|\d+\. )|(?<=^#.*)\n/m;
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
    .map((line) => (isFenced(line) ? blank(line) : line))
    .join("\n");
}

const proseByPrompt = fact((facts) => new Map(livePrompts(facts).map((prompt) => [prompt, proseOf(prompt.text)])));

/** The words of the live prompts that pass a test, which is given the prose and the word's place in it. */
export function wordsWhere(facts: Facts, test: (name: string, prose: string, index: number) => boolean): Word[] {
  const words: Word[] = [];
  for (const [prompt, prose] of proseByPrompt(facts)) {
    for (const { 0: name, index } of prose.matchAll(NAME)) {
      if (!test(name, prose, index)) continue;
      const end = index + name.length;
      const before = prose
        .slice(Math.max(0, index - REACH), index)
        .split(STOP)
        .at(-1)!;
      const after = prose.slice(end, end + REACH).split(STOP, 1)[0]!;
      const isQuoted = /[`"']$/.test(before) && before.at(-1) === after[0];
      words.push({
        prompt,
        name,
        index,
        isQuoted,
        before: before.replace(OPENING, ""),
        after: after.replace(CLOSING, ""),
      });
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
