import type { Facts } from "../../facts/facts.js";
import type { Report, Rule } from "../../facts/rule.js";
import { OverBudget } from "../../logic/diagram.js";
import { groupBy } from "../../model/groups.js";
import type { Severity } from "../../model/settings.js";
import { fixesFor } from "../fixes/suggest.js";
import { numberTwins, type TracedFinding } from "../findings/fingerprint.js";
import { inReportOrder } from "../findings/order.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import { findingOf } from "../findings/reports.js";
import { Suppressions } from "../findings/suppressions.js";
import { isMoot } from "./dead-code.js";

const SUPPRESSION_RULE = "unused-suppression";

export interface RuleRun {
  /** In report order. */
  found: TracedFinding[];
  /** The paths of the findings that suppressions hid, one for each. */
  suppressed: string[];
  /** The rules that gave up before their end, and may have missed findings. */
  unfinished: string[];
}

function reportsOf(rule: Rule, facts: Facts): { reports: Report[]; isFinished: boolean } {
  const reports: Report[] = [];
  try {
    for (const report of rule.check(facts)) reports.push(report);
  } catch (error) {
    // Conditions too intricate to solve may hide this rule's findings, but must not cost the whole report.
    if (!(error instanceof OverBudget)) throw error;
    return { reports, isFinished: false };
  }
  return { reports, isFinished: true };
}

function severityOf(rule: Rule, { settings }: Facts): Severity {
  const configured = Object.hasOwn(settings.rules, rule.id) ? settings.rules[rule.id] : undefined;
  return configured === undefined || configured === "off" ? rule.severity : configured;
}

/** Runs every given rule, even one that the settings turn off. `known` holds the ids that a suppression may name. */
export function runRules(facts: Facts, rules: readonly Rule[], known: readonly string[]): RuleRun {
  const suppressions = new Suppressions(facts);
  const isIgnored = matcherOf(facts.settings.ignore);
  const run: RuleRun = { found: [], suppressed: [], unfinished: [] };
  const collect = (rule: Rule, seen: Facts): void => {
    const { reports, isFinished } = reportsOf(rule, seen);
    if (!isFinished) run.unfinished.push(rule.id);
    const traced = (report: Report): TracedFinding => findingOf(rule.id, severityOf(rule, facts), report);
    // One defect can be met on several ways through the code.
    for (const [report] of groupBy(reports, (it) => JSON.stringify(traced(it)))) {
      const hidden = suppressions.hide(rule.id, report.span);
      if (isIgnored(report.span.path) || isMoot(facts, rule.id, report)) continue;
      if (hidden) run.suppressed.push(report.span.path);
      else run.found.push(traced({ ...report, fixes: fixesFor(seen, rule.id, report) }));
    }
  };

  const ordinary = rules.filter((rule) => rule.id !== SUPPRESSION_RULE);
  for (const rule of ordinary) collect(rule, facts);

  const last = rules.find((rule) => rule.id === SUPPRESSION_RULE);
  if (last) {
    const ran = ordinary.filter((rule) => !rule.needsBase && !run.unfinished.includes(rule.id)).map((rule) => rule.id);
    collect(last, { ...facts, idleSuppressions: suppressions.idle(ran, known) });
    // Only now is it known whether the suppressions of this very rule hid anything.
    const own = suppressions.idle([last.id], known).filter(({ fault }) => fault === "unused");
    collect(last, { ...facts, idleSuppressions: own });
  }

  run.found.sort((a, b) => inReportOrder(a.finding, b.finding));
  return { ...run, found: numberTwins(run.found) };
}
