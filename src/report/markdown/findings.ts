import type { Group } from "../../model/groups.js";
import type { Finding } from "../../model/results.js";
import { code, prose } from "../markdown-text.js";
import { list, number, place, remarksOn } from "../wording.js";
import { item, shorten } from "./lists.js";

const MAX_REMARKS = 6;
const MAX_FOLDED = 12;

export function briefFinding([first, ...others]: Group<Finding>): string {
  return item(headline(first), sameCause(others));
}

export function fullFinding([first, ...others]: Group<Finding>): string {
  const remarks = remarksOn({ ...first, details: first.details?.slice(0, MAX_REMARKS) });
  return item(headline(first), [...remarks.map((remark) => prose(shorten(remark))), ...sameCause(others)]);
}

function headline(finding: Finding): string {
  return `**${finding.severity}** ${code(finding.rule)} ${code(place(finding))}: ${prose(shorten(finding.message))}`;
}

function sameCause(others: readonly Finding[]): string[] {
  const cause = others[0]?.cause;
  if (cause === undefined) return [];
  const places = list(
    others.map((other) => code(place(other))),
    MAX_FOLDED,
  );
  return [`${number(others.length)} more with the same cause (${prose(shorten(cause))}): ${places}`];
}
