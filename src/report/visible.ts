/** Characters that a terminal or an editor acts on: controls, line separators and overrides of text direction. */
export const ACTIVE_CHARACTERS = /[\p{Control}\p{Bidi_Control}\u2028\u2029]/gu;

const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line of text, with each active character spelled out. */
export function visible(text: string): string {
  return text.replace(ACTIVE_CHARACTERS, (character) => SHORT_ESCAPES[character] ?? unicodeEscape(character));
}

/** As `visible`, but line ends and tabs keep their meaning. */
export function visibleBlock(text: string): string {
  return text.replace(ACTIVE_CHARACTERS, (character) =>
    character === "\n" || character === "\t" ? character : visible(character),
  );
}

/** CI runners obey `##[command]` anywhere in a line of their log, and `::command` at its start. */
export function withoutCiCommands(text: string): string {
  return text.replace(/##(vso)?\[/gi, "##$1\\[").replace(/^([^\S\n]*)::/gm, "$1\\:\\:");
}
