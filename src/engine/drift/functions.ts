/**
 * Pairs the functions of two trees: by id, and after a rename or a move by what they give. `contentOf` gives the prompts
 * or texts of one, in the later tree's names.
 */
export function pairFunctions<Item extends { id: string }>(
  earlier: readonly Item[],
  later: readonly Item[],
  contentOf: (item: Item, isEarlier: boolean) => string[],
): [before: Item, after: Item][] {
  const pairs: [Item, Item][] = [];
  const [gone, come] = [new Map(earlier.map((item) => [item.id, item])), new Set<Item>()];
  for (const after of later) {
    const before = gone.get(after.id);
    if (before) pairs.push([before, after]);
    else come.add(after);
    gone.delete(after.id);
  }

  const nameOf = ({ id }: Item): string => id.slice(id.lastIndexOf("#"));
  const contents = new Map([...come].map((after) => [after, new Set(contentOf(after, false))]));
  const candidates = [...gone.values()].flatMap((before) => {
    const own = [...new Set(contentOf(before, true))];
    return [...contents].flatMap(([after, content]) => {
      const shared = own.filter((part) => content.has(part)).length / Math.max(own.length, content.size, 1);
      const score = shared > 0 && nameOf(before) === nameOf(after) ? shared + 0.5 : shared;
      return score >= 0.5 ? [{ before, after, score }] : [];
    });
  });
  for (const { before, after } of candidates.sort((a, b) => b.score - a.score)) {
    if (!gone.has(before.id) || !come.delete(after)) continue;
    gone.delete(before.id);
    pairs.push([before, after]);
  }
  return pairs;
}
