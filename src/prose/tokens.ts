/** The scripts that put no spaces between words, as the inside of a character class. Each character is a word. */
export const UNSPACED = "\\u0e00-\\u0eff\\u3040-\\u30ff\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff";

const IS_UNSPACED = new RegExp(`[${UNSPACED}]`);
const IS_WORD_PART = /[\p{L}\p{N}\p{M}]/u;
const [VALUE_OPEN, VALUE_CLOSE] = ["‹".charCodeAt(0), "›".charCodeAt(0)];
const LONGEST_VALUE_NAME = 200;
const HASH_SEED = 0x811c9dc5 | 0;

/**
 * Calls `visit` with each word, as a hash that ignores letter case. Any row of `‹run-time values›` is the same word.
 * A loop over character codes, because it reads all prompt text and a regular expression makes a string per word.
 */
export function forEachToken(text: string, visit: (hash: number, start: number, end: number) => void): void {
  let start = -1;
  let hash = HASH_SEED;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const folded = code < 128 ? foldAscii(code) : foldOther(text.charAt(at));
    if (folded > 0) {
      if (start < 0) start = at;
      hash = Math.imul(hash ^ folded, 0x01000193);
      continue;
    }
    if (start >= 0) visit(hash, start, at);
    start = -1;
    hash = HASH_SEED;
    if (code === VALUE_OPEN) {
      const length = text.slice(at, at + LONGEST_VALUE_NAME).indexOf("›") + 1;
      if (length > 0 && text[at - 1] !== "›") visit(VALUE_CLOSE, at, at + length);
      at += Math.max(0, length - 1);
    } else if (folded < 0) {
      visit(code, at, at + 1);
    }
  }
}

export function countTokens(text: string): number {
  let count = 0;
  forEachToken(text, () => count++);
  return count;
}

/** The lower-case code of a letter or digit; 0 for a separator. */
function foldAscii(code: number): number {
  const lower = code | 0x20;
  if (lower >= 97 && lower <= 122) return lower;
  return code >= 48 && code <= 57 ? code : 0;
}

/** The same, and -1 for a character that is a word by itself. */
function foldOther(character: string): number {
  if (!IS_WORD_PART.test(character)) return 0;
  return IS_UNSPACED.test(character) ? -1 : character.toLowerCase().charCodeAt(0);
}

const SPACE_IN_UNSPACED = new RegExp(`(?<=[${UNSPACED}，。、；：]) (?=[${UNSPACED}])`, "g");

/** The text without its layout: equal for copies that are only wrapped or indented differently. */
export function flatten(text: string): string {
  const flat = text.trim().replace(/\s{2,}|[^\S ]/g, " ");
  return IS_UNSPACED.test(flat) ? flat.replace(SPACE_IN_UNSPACED, "") : flat;
}

/** The start of a text on one line, cut between words. */
export function excerpt(text: string, length: number): string {
  const flat = flatten(text);
  if (flat.length <= length) return flat;
  const space = flat.lastIndexOf(" ", length);
  return `${flat.slice(0, space > length / 2 ? space : length).replace(/[\ud800-\udbff]$/, "")}…`;
}
