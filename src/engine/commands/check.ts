import { keyOfSpan } from "../../facts/places.js";
import { PromptwireError } from "../../model/errors.js";
import type { Check, FileChange } from "../../model/results.js";
import { mergeBase, parentsOfNextCommit } from "../../snapshot/history.js";
import { formatBaseline, openBaseline } from "../findings/baseline.js";
import { compareFindings } from "../findings/compare.js";
import type { Trace, TracedFinding } from "../findings/fingerprint.js";
import { withSources, type WithSources } from "../findings/sources.js";
import { lint, noPrompts, type Lint } from "../rules/lint.js";
import { checkPathsExist, isReported } from "../session/scope.js";
import { Session, type Tree } from "../session/session.js";
import { writeAtomically } from "../storage/atomic-write.js";
import { checkOptions, type CheckOptions } from "./options.js";

/** One fix can make way for another, or leave a suppression unused. */
const MOST_PASSES = 10;

/** A tree's findings, sorted by what is to be reported. */
interface Verdict {
  tree: Tree;
  now: Lint;
  inScope: TracedFinding[];
  shown: TracedFinding[];
}

export interface Checked extends WithSources<Check> {
  /** What `fix` changed, or would change under `dryRun`. */
  changes: FileChange[];
}

/** With `dryRun`, fixes are worked out but not written, and the result is that of the files as they are. */
export async function checkWithSources(options: CheckOptions = {}, dryRun = false): Promise<Checked> {
  checkOptions(options, ["paths", "rules", "plugins", "since", "staged", "baseline", "updateBaseline", "fix"]);
  const contradiction = contradictionIn(options, dryRun ? "--diff" : "--fix");
  if (contradiction) throw new PromptwireError(contradiction);
  const { updateBaseline = false, staged, fix } = options;

  return Session.run(options, async (session) => {
    const { scope } = session;
    const ours = session.ours({ staged, knowsAllRules: true });
    const { file: baseline, recorded } = openBaseline(options, scope.root, ours);
    const bases = commitsToCompare(session, options).map((id) => session.other("the base", session.commit(id), ours));
    checkPathsExist(
      scope,
      [ours, ...bases].map(({ snapshot }) => snapshot),
    );

    const ids = session.rules.chosen(ours.settings);
    const judge = (tree: Tree): Promise<Verdict> => verdictOn(session, tree, ids, bases, recorded);
    const first = await judge(ours);
    const mended = fix ? await mend(session, first, judge, dryRun) : undefined;
    const { tree, now, inScope, shown } = mended && !dryRun ? mended.verdict : first;

    if (baseline !== undefined && updateBaseline) {
      const wasLookedFor = ({ rule, path }: Trace): boolean => ids.includes(rule) && isReported(scope, path);
      writeAtomically(baseline, formatBaseline([...recorded.filter((trace) => !wasLookedFor(trace)), ...inScope]));
    }

    const findings = updateBaseline ? [] : shown.map(({ finding }) => finding);
    const hidden = inScope.length - findings.length + now.suppressed.filter((path) => isReported(scope, path)).length;
    const summary = { ...now.counts, hidden, ...(mended && { fixed: mended.count }) };
    return { ...withSources(session, tree, { version: 1, findings, summary }), changes: mended?.changes ?? [] };
  });
}

/** A finding is new only if it is new against every base, and is not recorded. */
async function verdictOn(
  session: Session,
  tree: Tree,
  ids: readonly string[],
  bases: readonly Tree[],
  recorded: readonly Trace[],
): Promise<Verdict> {
  const now = await lint(session, tree, ids, bases[0]);
  let isEmpty = now.empty;
  let { introduced: fresh } = await compareFindings(recorded, now.found, tree.snapshot);
  const keyOf = ({ identity, finding }: TracedFinding): string => `${identity} ${keyOfSpan(finding)}`;
  for (const base of bases) {
    // What a rule about changes finds depends on the base.
    const { found } = base === bases[0] ? now : await lint(session, tree, ids, base);
    const before = await lint(session, base, ids);
    const { introduced } = await compareFindings(before.found, found, tree.snapshot, base.snapshot);
    const keys = new Set(introduced.map(keyOf));
    fresh = fresh.filter((item) => keys.has(keyOf(item)));
    isEmpty &&= before.empty;
  }
  if (isEmpty) throw await noPrompts(session, tree);
  const isInScope = ({ path }: Trace): boolean => isReported(session.scope, path);
  return { tree, now, inScope: now.found.filter(isInScope), shown: fresh.filter(isInScope) };
}

async function mend(
  session: Session,
  first: Verdict,
  judge: (tree: Tree) => Promise<Verdict>,
  dryRun: boolean,
): Promise<{ verdict: Verdict; count: number; changes: FileChange[] }> {
  const { Mending, safeFixes } = await import("../fixes/mend.js");
  const mending = new Mending(session.scope.root);
  let [verdict, count] = [first, 0];
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const applied = mending.apply(safeFixes(verdict.shown.map(({ finding }) => finding)), verdict.tree.snapshot);
    if (applied === 0) break;
    count += applied;
    verdict = await judge(
      session.edited(first.tree, new Map(mending.changes().map(({ path, after }) => [path, after]))),
    );
  }
  if (!dryRun) mending.write();
  return { verdict, count, changes: mending.changes() };
}

function contradictionIn(
  { staged, rev, since, updateBaseline, fix }: CheckOptions,
  fixFlag: string,
): string | undefined {
  if (staged && rev !== undefined) return "--staged analyses the index and --rev a commit. Give only one of them.";
  if (staged && since !== undefined)
    return "--staged compares with HEAD and --since with a ref. Give only one of them.";
  if (fix && (staged || rev !== undefined)) {
    return `${fixFlag} works on the files on disk, which ${staged ? "--staged" : "--rev"} does not analyse. Give only one of them.`;
  }
  if (fix && updateBaseline)
    return `${fixFlag} and --update-baseline do not go together. Fix first, then record what is left.`;
  if (!updateBaseline || (!staged && since === undefined)) return undefined;
  return `--update-baseline records all findings, not only new ones. Leave out ${staged ? "--staged" : "--since"}.`;
}

function commitsToCompare({ scope: { top } }: Session, { since, staged, rev = "HEAD" }: CheckOptions): string[] {
  return since !== undefined ? [mergeBase(top, rev, since)] : staged ? parentsOfNextCommit(top) : [];
}
