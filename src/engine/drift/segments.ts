import type { Facts } from "../../facts/facts.js";
import { modelRouters } from "../../facts/routing.js";
import type { Builder, BuilderSegment } from "../../model/flow.js";
import type { Changes } from "../../model/results.js";
import { compareText, groupBy } from "../order.js";
import { matcherOf } from "../path-patterns.js";
import { pairFunctions } from "./functions.js";

type SegmentChange = Changes["segments"][number];

/** The segments that both trees have, under another condition. */
export function changedSegments(earlier: Facts, later: Facts, renames: ReadonlyMap<string, string>): SegmentChange[] {
  const segmentsOf = ({ id, segments }: Builder, isEarlier: boolean): Map<string, BuilderSegment[]> => {
    const facts = isEarlier ? earlier : later;
    const wholeFile = (prompt: string): boolean => prompt !== id && facts.snapshot.has(prompt);
    return groupBy(segments, ({ prompt, text }) => {
      if (prompt !== undefined && wholeFile(prompt)) return (isEarlier && renames.get(prompt)) || prompt;
      // Separators and bare run-time values cannot be told from one another.
      const words = text.replace(/‹[^›]*›/g, "‹›").replace(/\s+/g, " ");
      return /\p{L}/u.test(words) ? words.trim() : undefined;
    });
  };
  // What a router over models does differently is told as moved models.
  const routed = new Set(modelRouters(later).map(({ id }) => id));
  const isIgnored = matcherOf(later.settings.ignore);
  const pairs = pairFunctions(earlier.model.builders, later.model.builders, (builder, isEarlier) => [
    ...segmentsOf(builder, isEarlier).keys(),
  ]);

  const changes = new Map<string, SegmentChange>();
  // A builder's segments show up again in its callers, so the smallest builder speaks for them.
  for (const [before, after] of pairs.sort(([, a], [, b]) => a.segments.length - b.segments.length)) {
    if (routed.has(after.id) || isIgnored(after.span.path)) continue;
    const old = segmentsOf(before, true);
    for (const [key, now] of segmentsOf(after, false)) {
      const was = old.get(key);
      if (!was || meaningOf(was) === meaningOf(now)) continue;
      const { span, text } = now[0]!;
      const { path, line } = span;
      const place = JSON.stringify([path, line, key]);
      if (changes.has(place)) continue;
      changes.set(place, { builder: after.id, path, line, text, from: conditionOf(was), to: conditionOf(now) });
    }
  }
  return [...changes.values()].sort((a, b) => compareText(a.path, b.path) || a.line - b.line);
}

/** Equal when only the order of clauses or of the segments differs. */
function meaningOf(segments: BuilderSegment[]): string {
  if (segments.some(({ clauses }) => clauses.length === 0)) return "";
  return JSON.stringify([...new Set(segments.map(({ clauses }) => JSON.stringify(clauses.toSorted())))].sort());
}

function conditionOf(segments: BuilderSegment[]): string {
  const conditions = [...new Set(segments.map(({ condition }) => condition))];
  return conditions.includes("always") ? "always" : conditions.join("; or ");
}
