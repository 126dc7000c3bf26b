import { visible, visibleBlock, withoutCiCommands } from "./visible.js";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

function escaped(text: string): string {
  return visible(text)
    .replace(/[\\`*_[\]|~#$!]|:(?=\S)|(?<=www)\.|^[-+]|(?<=^\d+)[.)]/gi, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

/** Mentions and issue links are made after escapes are undone, so only a zero-width space stops them. */
export function prose(text: string): string {
  return escaped(text).replace(/@(?=\w)|#(?=\d)/g, "$&&#8203;");
}

/** A code span, unless the text could end one early or be taken for markup by a simpler reader than GitHub's. */
export function code(text: string): string {
  const shown = visible(text);
  return /^$|[`<|]|\]\(|##/.test(shown) ? `<code>${escaped(text)}</code>` : `\`${shown}\``;
}

/** A code block that nothing in the text can end. */
export function fenced(text: string, language = "text"): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${withoutCiCommands(visibleBlock(text)).replace(/\n$/, "")}\n${fence}`;
}

/** The finished document: the parts that are not empty, with a blank line between them. */
export function paragraphs(parts: readonly string[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
