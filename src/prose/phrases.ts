import { excerpt } from "./tokens.js";
import type { WordChange } from "./word-diff.js";

const LONGEST_QUOTE = 60;

/** The first few items as a phrase: "a, b and 3 more". */
export function listSome(items: readonly string[], most = 3): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** Changed words as a phrase: `"always" → "never", adds "first"`. The smallest come first: they are the easiest to miss. */
export function describeChanges(changes: readonly WordChange[], most = 6): string {
  const quote = (words: string): string => `"${excerpt(words, LONGEST_QUOTE)}"`;
  const isWorded = ({ removed, added }: WordChange): boolean =>
    /[^-*•#|\s]/.test((removed + added).replace(/‹[^‹›]*›/g, ""));
  const size = ({ removed, added }: WordChange): number =>
    `${removed} ${added}`.trim().split(" ").length + (removed && added ? 0 : 2);
  const telling = changes.some(isWorded) ? changes.filter(isWorded) : changes;
  const phrases = new Set(
    telling
      .toSorted((a, b) => size(a) - size(b))
      .map(({ removed, added }) => {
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
