import type { Finding } from "../model/results.js";
import { SEVERITIES } from "./wording.js";

export type Group<Item> = [Item, ...Item[]];

/** The groups, in the order of their first members. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Group<Item>[] {
  const groups = new Map<unknown, Group<Item>>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export function gravestFirst(findings: readonly Finding[]): Finding[] {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

/** Findings of one rule with one cause share a group. The gravest groups come first. */
export function foldByCause(findings: readonly Finding[]): Group<Finding>[] {
  return groupBy(gravestFirst(findings), (finding) =>
    finding.cause === undefined ? finding : `${finding.severity} ${finding.rule} ${finding.cause}`,
  );
}
