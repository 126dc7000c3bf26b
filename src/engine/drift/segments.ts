import type { Facts } from "../../facts/facts.js";
import { modelRouters } from "../../facts/routing.js";
import type { Builder, BuilderSegment } from "../../model/flow.js";
import { indexBy } from "../../model/groups.js";
import type { Changes } from "../../model/results.js";
import { compareText } from "../order.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import { pairFunctions } from "./functions.js";

type SegmentChange = Changes["segments"][number];

const READABLE_LENGTH = 100;

/** The segments that both trees have, under another condition. */
export function changedSegments(earlier: Facts, later: Facts, renames: ReadonlyMap<string, string>): SegmentChange[] {
  const segmentsOf = ({ id, segments }: Builder, isEarlier: boolean): Map<string, BuilderSegment[]> => {
    const facts = isEarlier ? earlier : later;
    const wholeFile = (prompt: string): boolean => prompt !== id && facts.snapshot.has(prompt);
    return indexBy(segments, ({ prompt, text }) => {
      if (prompt !== undefined && wholeFile(prompt)) return (isEarlier && renames.get(prompt)) || prompt;
      // Separators, lone tags and bare run-time values cannot be told from one another.
      const words = text.replace(/‹[^›]*›/g, "‹›").replace(/\s+/g, " ");
      return /\p{L}/u.test(words.replace(/<\/?[\w-]+>/g, "")) ? words.trim() : undefined;
    });
  };
  // What a router over models does differently is told as moved models.
  const routed = new Set(modelRouters(later).map(({ id }) => id));
  const routedPrompts = new Set(modelRouters(later).flatMap(({ routes }) => routes.flatMap(({ prompts }) => prompts)));
  const isIgnored = matcherOf(later.settings.ignore);
  const pairs = pairFunctions(earlier.model.builders, later.model.builders, (builder, isEarlier) => [
    ...segmentsOf(builder, isEarlier).keys(),
  ]);

  const changes: SegmentChange[] = [];
  const told = new Set<string>();
  // A builder's segments show up again in its callers, so the smallest builder speaks for them.
  for (const [before, after] of pairs.sort(([, a], [, b]) => a.segments.length - b.segments.length)) {
    if (routed.has(after.id) || isIgnored(after.span.path)) continue;
    const old = segmentsOf(before, true);
    let last: SegmentChange | undefined;
    for (const [key, now] of segmentsOf(after, false)) {
      const { span, text } = now[0]!;
      const { path, line } = span;
      const place = JSON.stringify([path, line, key]);
      const change = told.has(place) || routedPrompts.has(key) ? undefined : changeOfCondition(old.get(key) ?? [], now);
      if (change) told.add(place);
      // The lines of one guarded block are one change.
      if (change && last?.path === path && last.from === change.from && last.to === change.to) last.text += `\n${text}`;
      else if ((last = change && { builder: after.id, path, line, text, ...change })) changes.push(last);
    }
  }
  const isLong = ({ from, to }: SegmentChange): number => Number(Math.max(from.length, to.length) > READABLE_LENGTH);
  return changes.sort((a, b) => isLong(a) - isLong(b) || compareText(a.path, b.path) || a.line - b.line);
}

function changeOfCondition(
  was: BuilderSegment[],
  now: BuilderSegment[],
): Pick<SegmentChange, "from" | "to"> | undefined {
  if (was.length === 0 || meaningOf(was) === meaningOf(now)) return undefined;
  const [from, to] = [conditionOf(was), conditionOf(now)];
  if (was.length > 1 || now.length > 1 || Math.max(from.length, to.length) <= READABLE_LENGTH) return { from, to };
  // The difference would drown in what the two have in common.
  const [old, fresh] = [was[0]!.clauses, now[0]!.clauses];
  if (!old.some((clause) => fresh.includes(clause))) return { from, to };
  const apart = (own: string[], other: string[]): string =>
    ["…", ...own.filter((clause) => !other.includes(clause))].join(" && ");
  return { from: apart(old, fresh), to: apart(fresh, old) };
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
