import type { Finding } from "../../model/results.js";
import { digest } from "../storage/digest.js";

/** What recognises a finding in another tree or in a baseline. */
export interface Trace {
  rule: string;
  path: string;
  /** The fingerprint, without the number that tells equal findings apart. */
  identity: string;
  /** The hash of the report's anchor. */
  anchor?: string;
}

export interface TracedFinding extends Trace {
  finding: Finding;
}

/** Baselines and code-scanning alerts hold these hashes, so the recipe must never change. */
export function hashOf(rule: string, parts: readonly string[]): string {
  const words = parts.map((part) => part.replace(/\s+/g, " ").trim());
  return digest(JSON.stringify([rule, ...words])).slice(0, 16);
}

/**
 * Makes fingerprints unique by numbering equal ones from the second on. Fixing any of them only takes the last number
 * away, so none of the others looks new.
 */
export function numberTwins(found: readonly TracedFinding[]): TracedFinding[] {
  const seen = new Map<string, number>();
  return found.map((item) => {
    const count = (seen.get(item.identity) ?? 0) + 1;
    seen.set(item.identity, count);
    return count === 1 ? item : { ...item, finding: { ...item.finding, fingerprint: `${item.identity}-${count}` } };
  });
}
