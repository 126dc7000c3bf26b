import { ACTIVE_CHARACTERS, unicodeEscape } from "./visible.js";

/** JSON that is also safe to print. The extra escapes change no value. */
export function renderJson(value: unknown): string {
  const json = JSON.stringify(value, undefined, 2)
    .replace(ACTIVE_CHARACTERS, (character) => (character === "\n" ? character : unicodeEscape(character)))
    .replace(/#(?=#(vso)?\[)/gi, unicodeEscape);
  return `${json}\n`;
}
