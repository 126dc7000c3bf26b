import type { MapOptions, RuleOptions } from "./commands/options.js";
import { openRuleSet, type RuleSummary } from "./rules/rule-set.js";
import { prefixOf, scopeOf } from "./session/scope.js";

export { checkWithSources } from "./commands/check.js";
export { driftWithSources } from "./drift/drift.js";
export { redactDeep } from "./findings/redact-deep.js";
export { explain } from "./commands/explain.js";
export { init } from "./commands/init.js";
export { map } from "./commands/map.js";
export { render } from "./commands/render.js";
export { atlas } from "./commands/atlas.js";

export async function listRules(plugins?: RuleOptions["plugins"]): Promise<RuleSummary[]> {
  return (await openRuleSet({ plugins })).summaries;
}

/** Whether the paths name a part of the repository, not the whole. */
export function narrowsReport(options: MapOptions): boolean {
  return (options.paths ?? []).length > 0 && scopeOf(options).paths.length > 0;
}

/** What to put before a reported path to make it relative to the git top level: nothing, or folders and a slash. */
export function pathFromTopLevel(root: string): string {
  return prefixOf(scopeOf({ root }));
}
