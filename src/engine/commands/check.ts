import { PromptwireError } from "../../model/errors.js";
import type { Check } from "../../model/results.js";
import { headCommit, mergeBase } from "../../snapshot/history.js";
import { writeAtomically } from "../storage/atomic-write.js";
import { formatBaseline, openBaseline } from "../findings/baseline.js";
import { compareFindings } from "../findings/compare.js";
import type { Trace } from "../findings/fingerprint.js";
import { lint, noPrompts } from "../rules/lint.js";
import { checkOptions, type CheckOptions } from "./options.js";
import { checkPathsExist, isReported } from "../session/scope.js";
import { Session, type Tree } from "../session/session.js";
import { withSources, type WithSources } from "../findings/sources.js";

export async function checkWithSources(options: CheckOptions = {}): Promise<WithSources<Check>> {
  checkOptions(options, ["paths", "rules", "plugins", "since", "staged", "baseline", "updateBaseline"]);
  const contradiction = contradictionIn(options);
  if (contradiction) throw new PromptwireError(contradiction);
  const { updateBaseline = false, staged } = options;

  return Session.run(options, async (session) => {
    const { scope } = session;
    const ours = session.ours({ staged, knowsAllRules: true });
    const { file: baseline, recorded } = openBaseline(options, scope.root, ours);
    const base = baseOf(session, options, ours);
    checkPathsExist(scope, base ? [ours.snapshot, base.snapshot] : [ours.snapshot]);

    const ids = session.rules.chosen(ours.settings);
    const now = await lint(session, ours, ids, base);
    const before = base && (await lint(session, base, ids));
    if (now.empty && (before?.empty ?? true)) throw await noPrompts(session, ours);

    const { inherited } = await compareFindings(before?.found ?? [], now.found, ours.snapshot, base?.snapshot);
    const { inherited: accepted } = await compareFindings(recorded, now.found, ours.snapshot);
    const known = new Set([...inherited, ...accepted]);
    const inScope = now.found.filter(({ path }) => isReported(scope, path));
    const shown = updateBaseline ? [] : inScope.filter((found) => !known.has(found));

    if (baseline !== undefined && updateBaseline) {
      const wasLookedFor = ({ rule, path }: Trace): boolean => ids.includes(rule) && isReported(scope, path);
      writeAtomically(baseline, formatBaseline([...recorded.filter((trace) => !wasLookedFor(trace)), ...inScope]));
    }

    const hidden = inScope.length - shown.length + now.suppressed.filter((path) => isReported(scope, path)).length;
    const findings = shown.map(({ finding }) => finding);
    return withSources(session, ours, { version: 1, findings, summary: { ...now.counts, hidden } });
  });
}

function contradictionIn({ staged, rev, since, updateBaseline }: CheckOptions): string | undefined {
  if (staged && rev !== undefined) return "--staged analyses the index and --rev a commit. Give only one of them.";
  if (staged && since !== undefined)
    return "--staged compares with HEAD and --since with a ref. Give only one of them.";
  if (!updateBaseline || (!staged && since === undefined)) return undefined;
  return `--update-baseline records all findings, not only new ones. Leave out ${staged ? "--staged" : "--since"}.`;
}

function baseOf(session: Session, { since, staged, rev = "HEAD" }: CheckOptions, ours: Tree): Tree | undefined {
  const { top } = session.scope;
  const commit = since !== undefined ? mergeBase(top, rev, since) : staged ? headCommit(top) : undefined;
  return commit === undefined ? undefined : session.other("the base", session.commit(commit), ours);
}
