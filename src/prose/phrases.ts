import { excerpt } from "./tokens.js";
import type { WordChange } from "./word-diff.js";

const LONGEST_QUOTE = 60;

/** The first few items as a phrase: "a, b and 3 more". */
export function listSome(items: readonly string[], most = 3): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** Changed words as a phrase: `"always" → "never", adds "first"`. */
export function describeChanges(changes: readonly WordChange[], most = 5): string {
  const quote = (words: string): string => `"${excerpt(words, LONGEST_QUOTE)}"`;
  const ofWords = changes.filter(({ removed, added }) => /[^-*•#|\s]/.test(removed + added));
  const phrases = new Set(
    (ofWords.length > 0 ? ofWords : changes).map(({ removed, added }) => {
      if (removed === "") return `adds ${quote(added)}`;
      return added === "" ? `drops ${quote(removed)}` : `${quote(removed)} → ${quote(added)}`;
    }),
  );
  const shown = [...phrases].slice(0, most).join(", ");
  return phrases.size > most ? `${shown} and ${phrases.size - most} more` : shown;
}

/** Makes a function that shortens prompt ids to as little as tells them apart: `a.txt`, `review/SKILL.md`, `PLAN`. */
export function shortNames(ids: readonly string[]): (id: string) => string {
  const endings = (id: string): string[] => {
    const cuts = [...id.matchAll(/[/#]/g)].map((cut) => id.slice(cut.index + 1));
    return [...cuts.reverse(), id];
  };
  const counts = new Map<string, number>();
  for (const ending of [...new Set(ids)].flatMap(endings)) counts.set(ending, (counts.get(ending) ?? 0) + 1);
  return (id) => endings(id).find((ending) => counts.get(ending) === 1) ?? id;
}
