import { COMMON_VERBS, FILLER_WORDS } from "../../knowledge/tool-words.js";
import { likeness, nearestNames } from "../../prose/nearest.js";

export type Style = "snake" | "kebab" | "camel" | "pascal" | "word";

/** How much two names have in common: all their words, all the words of one, or most of them. */
export const Kinship = { none: 0, related: 1, close: 2, respelt: 3 } as const;

export function styleOf(name: string): Style {
  if (!/[a-z]/.test(name)) return "word";
  if (name.includes("_")) return "snake";
  if (name.includes("-")) return "kebab";
  return !/[a-z][A-Z]/.test(name) ? "word" : /^[a-z]/.test(name) ? "camel" : "pascal";
}

/** The same for a name in every style. */
export function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

export function wordsOf(name: string): string[] {
  return name
    .split(/[^A-Za-z\d]+|(?<=[a-z\d])(?=[A-Z])/)
    .map((word) => word.toLowerCase())
    .filter((word) => word !== "" && !FILLER_WORDS.includes(word));
}

const singular = (word: string): string => word.replace(/(?<=...)s$/, "");

export function kinshipOf(a: string, b: string): number {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  const isMadeOf = (whole: string[], parts: string[]): boolean =>
    parts.reduce((left, part) => left.replace(part, ""), whole.join("")) === "" &&
    whole.join("").length === parts.join("").length;
  if (first.length > 0 && (isMadeOf(first, second) || isMadeOf(second, first))) return Kinship.respelt;

  const common = first.filter((word) => second.some((other) => singular(other) === singular(word)));
  const shared = common.length;
  const [fewest, most] = [Math.min(first.length, second.length), Math.max(first.length, second.length)];
  if (shared === fewest && shared * 2 >= most && (shared > 1 || most === 1)) return Kinship.close;
  const isMistyped = (word: string, at: number): boolean =>
    word === second[at] || (word.length > 4 && nearestNames(word, second.slice(at, at + 1)).length > 0);
  if (most > 1 && fewest === most && shared === most - 1 && first.every(isMistyped)) return Kinship.close;
  return common.some((word) => !COMMON_VERBS.includes(word)) && shared * 2 >= most ? Kinship.related : Kinship.none;
}

/** The candidate that a name is most likely a slip for. */
export function nearestKin(name: string, candidates: Iterable<string>): { name: string; kinship: number } | undefined {
  return Array.from(candidates, (other) => ({ name: other, kinship: kinshipOf(name, other) }))
    .filter(({ kinship }) => kinship > Kinship.none)
    .sort((a, b) => b.kinship - a.kinship || likeness(name, b.name) - likeness(name, a.name))[0];
}
