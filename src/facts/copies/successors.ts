import { groupBy } from "../../model/groups.js";
import type { Prompt } from "../../model/prompt.js";
import { LEAST_RESEMBLANCE } from "../../prose/clusters.js";
import { resemblance, shinglesOf } from "../../prose/shingles.js";

/** Bounds the last resort, which compares every vanished prompt with every new one. */
const MOST_PAIRS = 40_000;

/** What became of each earlier prompt: the one with its id or, after a rename, the new one with its text. */
export function successorsOf(earlier: Prompt[], later: Prompt[]): Map<Prompt, Prompt> {
  const successors = new Map<Prompt, Prompt>();
  const [vanished, appeared] = [new Set(earlier), new Set(later)];
  const pair = (before: Prompt, after: Prompt): void => {
    successors.set(before, after);
    vanished.delete(before);
    appeared.delete(after);
  };
  const pairBy = (keyOf: (prompt: Prompt) => string): void => {
    const waiting = new Map(groupBy(appeared, keyOf).map((same) => [keyOf(same[0]), same.reverse()]));
    for (const before of vanished) {
      const after = waiting.get(keyOf(before))?.pop();
      if (after) pair(before, after);
    }
  };
  const nameOf = ({ id }: Prompt): string => id.slice(Math.max(id.lastIndexOf("/"), id.lastIndexOf("#")) + 1);

  pairBy(({ id }) => id);
  pairBy((prompt) => `${nameOf(prompt)}\n${prompt.text}`);
  pairBy(({ text }) => text);
  if (vanished.size * appeared.size > MOST_PAIRS) return successors;

  const candidates = [...appeared].map((after) => ({ after, shingles: shinglesOf(after.text) }));
  const pairs = [...vanished].flatMap((before) => {
    const own = shinglesOf(before.text);
    return candidates.map(({ after, shingles }) => ({ before, after, score: resemblance(own, shingles) }));
  });
  for (const { before, after, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score >= LEAST_RESEMBLANCE && vanished.has(before) && appeared.has(after)) pair(before, after);
  }
  return successors;
}
