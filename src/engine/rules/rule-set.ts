import type { Rule } from "../../facts/rule.js";
import { PromptwireError } from "../../model/errors.js";
import type { Settings } from "../../model/settings.js";
import type { Store } from "../storage/store.js";
import type { RuleOptions } from "../commands/options.js";
import { compareText } from "../findings/order.js";

export type RuleSummary = Pick<Rule, "id" | "severity" | "summary">;

/** The built-in and custom rules. The code of the built-in ones is loaded only when they have to run. */
export interface RuleSet {
  summaries: RuleSummary[];
  ids: string[];
  custom: Rule[];
  /** The ids to run: those asked for by name, or else all that the settings leave on. */
  chosen(settings: Settings): string[];
  load(ids: readonly string[]): Promise<Rule[]>;
}

const loadBuiltIn = async (): Promise<readonly Rule[]> => (await import("../../../rules/index.js")).builtInRules;
const summaryOf = ({ id, severity, summary }: Rule): RuleSummary => ({ id, severity, summary });

async function builtInSummaries(store: Store | undefined): Promise<RuleSummary[]> {
  const stored = store?.read("rules");
  if (stored !== undefined) return JSON.parse(stored) as RuleSummary[];
  const summaries = (await loadBuiltIn()).map(summaryOf).sort((a, b) => compareText(a.id, b.id));
  store?.write("rules", JSON.stringify(summaries));
  return summaries;
}

export async function openRuleSet({ rules: wanted = [], plugins = [] }: RuleOptions, store?: Store): Promise<RuleSet> {
  const builtIn = await builtInSummaries(store);
  const taken = builtIn.map(({ id }) => id);
  const custom = plugins.length === 0 ? [] : await (await import("./plugins.js")).loadPlugins(plugins, taken);
  const summaries = [...builtIn, ...custom.map(summaryOf)];
  const ids = summaries.map(({ id }) => id);

  const unknown = wanted.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    const [nearest] = (await import("../../prose/nearest.js")).nearestNames(unknown, ids, 1);
    const remedy = nearest ? `Did you mean "${nearest}"?` : "`promptwire rules` lists them.";
    throw new PromptwireError(`Unknown rule "${unknown}". ${remedy}`);
  }
  return {
    summaries,
    ids,
    custom,
    chosen: (settings) => ids.filter((id) => (wanted.length > 0 ? wanted.includes(id) : settings.rules[id] !== "off")),
    load: async (chosen) => [...(await loadBuiltIn()), ...custom].filter(({ id }) => chosen.includes(id)),
  };
}
