import { posix } from "node:path";
import { indexBy } from "../../model/groups.js";
import type { Snapshot } from "../../model/snapshot.js";
import { resemblance, shinglesOf, type Shingles } from "../../prose/shingles.js";

const LEAST_RESEMBLANCE = 0.5;
const MOST_PAIRS = 40_000;

/** Which of the paths that came is each of those that went: by text where both are at hand, else by file name. */
export function renamesAmong(gone: string[], come: string[], later: Snapshot, earlier?: Snapshot): Map<string, string> {
  return earlier && gone.length * come.length <= MOST_PAIRS ? byText(gone, come, earlier, later) : byName(gone, come);
}

function byText(gone: string[], come: string[], earlier: Snapshot, later: Snapshot): Map<string, string> {
  const candidates = come.map((to) => ({ to, shingles: shinglesIn(later, to) }));
  const pairs = gone.flatMap((from) => {
    const own = shinglesIn(earlier, from);
    return candidates
      .map(({ to, shingles }) => ({ from, to, score: resemblance(own, shingles) }))
      .filter(({ score }) => score >= LEAST_RESEMBLANCE);
  });
  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { from, to } of pairs.sort((a, b) => b.score - a.score)) {
    if (renames.has(from) || taken.has(to)) continue;
    renames.set(from, to);
    taken.add(to);
  }
  return renames;
}

function byName(gone: string[], come: string[]): Map<string, string> {
  const nameOf = (path: string): string => posix.basename(path);
  const candidates = indexBy(come, nameOf);
  const renames = new Map<string, string>();
  for (const [name, from] of indexBy(gone, nameOf)) {
    const to = candidates.get(name);
    if (from.length === 1 && to?.length === 1) renames.set(from[0]!, to[0]!);
  }
  return renames;
}

function shinglesIn(snapshot: Snapshot, path: string): Shingles {
  const content = snapshot.read(path);
  return shinglesOf("text" in content ? content.text : "");
}
