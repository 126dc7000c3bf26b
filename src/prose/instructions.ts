import { CJK_OPENING, DECISIVE, IMPERATIVES, MODEL_TOKEN, OPENING, SUPPORTING } from "../knowledge/cue-phrases.js";

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;
const WORD = /(?<![^\s(])\p{L}[\p{L}'’-]{0,30}(?=[,.:;!?)]{0,3}(?:\s|$))/gu;
const SAMPLE_LENGTH = 4000;
const SUPPORTING_CUES_NEEDED = 3;

const decisive = new RegExp(DECISIVE.join("|"));
const supporting = SUPPORTING.map((cue) => new RegExp(cue));
const anySupporting = new RegExp(SUPPORTING.join("|"), "g");
const imperative = new RegExp(`(?:${IMPERATIVES}) [\\w$‹\`'"]+[ ,.]|请|你|ください`);

/** The words at the start of a text. Scripts without spaces have about one for every two characters. */
export function countWords(text: string): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return (sample.match(WORD)?.length ?? 0) + (sample.match(CJK)?.length ?? 0) / 2;
}

/** Whether text is made of sentences, as opposed to code, data or a label. */
export function isProse(text: string, minimumWords = 6): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const words = countWords(sample);
  const tokens = sample.match(/\S+/g)?.length ?? 0;
  const lines = sample.match(/^.*\S/gm)?.length ?? 0;
  return words >= minimumWords && words >= tokens * 0.35 && words > lines * 1.5;
}

/** Whether text has the phrases of an instruction to a model. It also holds for any text that contains such text. */
export function hasModelCues(text: string): boolean {
  if (!OPENING.test(text) && !CJK_OPENING.test(text)) return false;
  if (decisive.test(text)) return true;
  const found = new Set<number>();
  for (const [phrase] of text.matchAll(anySupporting)) {
    if (found.add(supporting.findIndex((cue) => cue.test(phrase))).size >= SUPPORTING_CUES_NEEDED) return true;
  }
  return false;
}

/** Strong evidence that text instructs a model. */
export function addressesModel(text: string): boolean {
  return hasModelCues(text) && isProse(text, 4);
}

/** Whether text has even one phrase of instruction. */
export function hasAnyCue(text: string): boolean {
  return supporting.some((cue) => cue.test(text));
}

/** Weak evidence: the text tells its reader to do something, and the reader may be a person. */
export function givesOrders(text: string): boolean {
  return imperative.test(text);
}

/** Whether text has the control tokens of a chat or fill-in-the-middle template. */
export function hasModelTokens(text: string): boolean {
  return MODEL_TOKEN.test(text);
}
