import type { Facts } from "../../facts/facts.js";
import type { Rule } from "../../facts/rule.js";
import { OverBudget } from "../../logic/diagram.js";
import { numberTwins, type TracedFinding } from "../findings/fingerprint.js";
import { inReportOrder } from "../findings/order.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import { findingOf } from "../findings/reports.js";
import { Suppressions } from "../findings/suppressions.js";

const SUPPRESSION_RULE = "unused-suppression";

export interface RuleRun {
  /** In report order. */
  found: TracedFinding[];
  /** The paths of the findings that suppressions hid, one for each. */
  suppressed: string[];
}

function findingsOf(rule: Rule, facts: Facts): TracedFinding[] {
  const configured = Object.hasOwn(facts.settings.rules, rule.id) ? facts.settings.rules[rule.id] : undefined;
  const severity = configured === undefined || configured === "off" ? rule.severity : configured;
  const found: TracedFinding[] = [];
  try {
    for (const report of rule.check(facts)) found.push(findingOf(rule.id, severity, report));
  } catch (error) {
    // Conditions too intricate to solve may hide this rule's findings, but must not cost the whole report.
    if (!(error instanceof OverBudget)) throw error;
  }
  // One defect can be met on several ways through the code.
  return [...new Map(found.map((item) => [JSON.stringify(item), item])).values()];
}

/** Runs every given rule, even one that the settings turn off. `known` holds the ids that a suppression may name. */
export function runRules(facts: Facts, rules: readonly Rule[], known: readonly string[]): RuleRun {
  const suppressions = new Suppressions(facts);
  const isIgnored = matcherOf(facts.settings.ignore);
  const run: RuleRun = { found: [], suppressed: [] };
  const collect = (rule: Rule, seen: Facts): void => {
    for (const item of findingsOf(rule, seen)) {
      const hidden = suppressions.hide(item.finding);
      if (isIgnored(item.path)) continue;
      if (hidden) run.suppressed.push(item.path);
      else run.found.push(item);
    }
  };

  const ordinary = rules.filter((rule) => rule.id !== SUPPRESSION_RULE);
  for (const rule of ordinary) collect(rule, facts);

  const last = rules.find((rule) => rule.id === SUPPRESSION_RULE);
  if (last) {
    const ran = ordinary.filter((rule) => !rule.needsBase).map((rule) => rule.id);
    collect(last, { ...facts, idleSuppressions: suppressions.idle(ran, known) });
    // Only now is it known whether the suppressions of this very rule hid anything.
    const own = suppressions.idle([last.id], known).filter(({ fault }) => fault === "unused");
    collect(last, { ...facts, idleSuppressions: own });
  }

  run.found.sort((a, b) => inReportOrder(a.finding, b.finding));
  return { ...run, found: numberTwins(run.found) };
}
