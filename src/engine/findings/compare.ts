import { indexBy } from "../../model/groups.js";
import type { Snapshot } from "../../model/snapshot.js";
import type { Trace, TracedFinding } from "./fingerprint.js";

export interface Comparison<Earlier> {
  introduced: TracedFinding[];
  inherited: TracedFinding[];
  fixed: Earlier[];
}

export interface Files {
  /** Whether a path is still in the later tree. */
  has(path: string): boolean;
  /** The new path of each renamed file. */
  renames: ReadonlyMap<string, string>;
}

/** Pairs earlier findings with later ones, each at most once, the surest evidence first. */
function compareTraces<Earlier extends Trace>(
  earlier: readonly Earlier[],
  later: readonly TracedFinding[],
  files: Files,
): Comparison<Earlier> {
  const [fixed, introduced] = [new Set(earlier), new Set(later)];
  const pairBy = (
    keyOf: (trace: Trace, path: string) => string | undefined,
    candidates: Iterable<Earlier> = fixed,
    seekers: Iterable<TracedFinding> = introduced,
  ): void => {
    const waiting = indexBy(candidates, (old) => keyOf(old, files.renames.get(old.path) ?? old.path));
    for (const found of seekers) {
      const old = waiting.get(keyOf(found, found.path) ?? "")?.pop();
      if (!old) continue;
      fixed.delete(old);
      introduced.delete(found);
    }
  };

  pairBy(({ identity, anchor }, path) => `${identity} ${anchor} ${path}`);
  pairBy(({ identity }, path) => `${identity} ${path}`);
  pairBy(({ rule, anchor }, path) => anchor && `${rule} ${anchor} ${path}`);

  const byIdentity = ({ identity }: Trace): string => identity;
  pairBy(
    byIdentity,
    [...fixed].filter(({ path }) => !files.has(path)),
  );
  // Code may move between files that both stay. A whole file cannot, and among equal findings a move cannot be told
  // from one being fixed while another is made.
  const [before, after] = [indexBy(earlier, byIdentity), indexBy(later, byIdentity)];
  const mayHaveMoved = ({ identity, finding }: TracedFinding): boolean =>
    before.get(identity)?.length === 1 && after.get(identity)?.length === 1 && finding.line + finding.column > 2;
  pairBy(byIdentity, fixed, [...introduced].filter(mayHaveMoved));

  return { introduced: [...introduced], inherited: later.filter((found) => !introduced.has(found)), fixed: [...fixed] };
}

/** Compares the findings of two trees. Without the earlier tree, a rename is known by the file's name alone. */
export async function compareFindings<Earlier extends Trace>(
  earlier: readonly Earlier[],
  later: readonly TracedFinding[],
  snapshot: Snapshot,
  earlierSnapshot?: Snapshot,
): Promise<Comparison<Earlier>> {
  const pathsOf = (traces: readonly Trace[]): string[] => [...new Set(traces.map(({ path }) => path))];
  const gone = pathsOf(earlier).filter((path) => !snapshot.has(path));
  const known = new Set(pathsOf(earlier));
  const come = pathsOf(later).filter((path) => !(earlierSnapshot?.has(path) ?? known.has(path)));
  const renames =
    gone.length > 0 && come.length > 0
      ? (await import("./renames.js")).renamesAmong(gone, come, snapshot, earlierSnapshot)
      : new Map<string, string>();
  return compareTraces(earlier, later, { has: (path) => snapshot.has(path), renames });
}
