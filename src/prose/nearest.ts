import stringSimilarity from "string-similarity";
import { firstWhere } from "../model/sorted.js";

const LEAST_LIKENESS = 0.4;
/** A runner-up is worth naming only if it is nearly as good as the best. */
const RUNNER_UP_MARGIN = 0.15;
const NEIGHBOURS = 12;

/** How alike two short strings are, from 0 to 1, whatever their letter case. Useless on paragraphs. */
export function likeness(a: string, b: string): number {
  return stringSimilarity.compareTwoStrings(a.toLowerCase(), b.toLowerCase());
}

/** The candidates that `wanted` may be a slip for, best first. Empty if none is close. */
export function nearestNames(wanted: string, candidates: Iterable<string>, limit = 3): string[] {
  const ranked = [...new Set(candidates)]
    .map((name) => ({ name, score: nameScore(wanted.toLowerCase(), name.toLowerCase()) }))
    .filter(({ score }) => score >= LEAST_LIKENESS)
    .sort((a, b) => b.score - a.score || (a.name < b.name ? -1 : 1));
  const cutoff = (ranked[0]?.score ?? 0) - RUNNER_UP_MARGIN;
  return ranked
    .filter(({ score }) => score >= cutoff)
    .slice(0, limit)
    .map(({ name }) => name);
}

/**
 * `nearestNames` for many questions about the same candidates. Among many, it scores only those that start or end most
 * like the wanted name, since a slip leaves one of its ends whole.
 */
export function nameFinder(candidates: Iterable<string>): (wanted: string, limit?: number) => string[] {
  const names = [...candidates];
  if (names.length <= 4 * NEIGHBOURS) return (wanted, limit) => nearestNames(wanted, names, limit);
  const forwards = (name: string): string => name.toLowerCase();
  const backwards = (name: string): string => [...name.toLowerCase()].reverse().join("");
  const orders = [forwards, backwards].map((keyOf) => ({
    keyOf,
    sorted: names.map((name) => ({ name, key: keyOf(name) })).sort((a, b) => (a.key < b.key ? -1 : 1)),
  }));
  return (wanted, limit) => {
    const near = orders.flatMap(({ keyOf, sorted }) => {
      const key = keyOf(wanted);
      const at = firstWhere(sorted, (it) => it.key >= key);
      return sorted.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS).map(({ name }) => name);
    });
    return nearestNames(wanted, near, limit);
  };
}

function nameScore(wanted: string, name: string): number {
  const whole = spellingScore(wanted, name);
  const [wantedTail, nameTail] = [lastPart(wanted), lastPart(name)];
  if (nameTail === name) return whole;
  // Long shared folders would drown the part that was mistyped.
  const tail = spellingScore(wantedTail, nameTail);
  return wantedTail === wanted ? Math.max(whole, 0.9 * tail) : (whole + tail) / 2;
}

function spellingScore(wanted: string, name: string): number {
  const score = likeness(wanted, name);
  // One slip destroys most letter pairs of a short word.
  if (isOneSlipApart(wanted, name)) return Math.max(score, 0.85);
  return wanted.length >= 3 && name.includes(wanted) ? Math.max(score, 0.5) : score;
}

function lastPart(name: string): string {
  return name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("#")) + 1);
}

/** One character added, dropped or changed, or two neighbours swapped. */
function isOneSlipApart(a: string, b: string): boolean {
  if (Math.max(a.length, b.length) < 3) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const restMatches = (skipA: number, skipB: number): boolean => a.slice(at + skipA) === b.slice(at + skipB);
  const swapped = a[at] === b[at + 1] && a[at + 1] === b[at] && restMatches(2, 2);
  return swapped || restMatches(1, 1) || restMatches(1, 0) || restMatches(0, 1);
}
