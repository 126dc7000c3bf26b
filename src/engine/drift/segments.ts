import { type Facts, livePrompts } from "../../facts/facts.js";
import { modelRouters } from "../../facts/routing.js";
import type { Builder, BuilderSegment, Router } from "../../model/flow.js";
import { indexBy } from "../../model/groups.js";
import type { Changes } from "../../model/results.js";
import type { Span } from "../../model/span.js";
import { compareText } from "../order.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import { pairFunctions } from "./functions.js";

type SegmentChange = Changes["segments"][number];

const READABLE_LENGTH = 100;
const SHORTEST_TEXT = 20;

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
  const tableOf = ({ routes }: Router): string =>
    JSON.stringify(routes.map(({ condition, prompts }) => [condition, prompts]));
  const oldTables = new Set(modelRouters(earlier).map(tableOf));
  const rerouted = modelRouters(later).filter((router) => !oldTables.has(tableOf(router)));
  const routedPrompts = new Set(rerouted.flatMap(({ routes }) => routes.flatMap(({ prompts }) => prompts)));
  const isIgnored = matcherOf(later.settings.ignore);
  const pairs = pairFunctions(earlier.model.builders, later.model.builders, (builder, isEarlier) => [
    ...segmentsOf(builder, isEarlier).keys(),
  ]);

  const partners = new Map(pairs.map(([before, after]) => [after, segmentsOf(before, true)]));
  const gained = new Set(
    later.model.builders.flatMap((after) =>
      [...segmentsOf(after, false).keys()].filter((key) => !partners.get(after)?.has(key)),
    ),
  );
  const live = new Set(livePrompts(later).map(({ id }) => id));
  const emitted = new Set(later.model.builders.flatMap((builder) => [...segmentsOf(builder, false).keys()]));
  const isSwitchedOff = (key: string, { text, span }: BuilderSegment, { path }: Span): boolean => {
    const source = !emitted.has(key) && span.path === path ? later.snapshot.read(path) : undefined;
    return (
      source !== undefined &&
      "text" in source &&
      text.trim().length > SHORTEST_TEXT &&
      source.text.includes(text.trim())
    );
  };

  const changes: SegmentChange[] = [];
  const told = new Set<string>();
  // A builder's segments show up again in its callers, so the smallest builder speaks for them.
  for (const [, after] of pairs.sort(([, a], [, b]) => a.segments.length - b.segments.length)) {
    if (routed.has(after.id) || isIgnored(after.span.path)) continue;
    const [old, fresh] = [partners.get(after)!, segmentsOf(after, false)];
    // A prompt that this builder has let go is not disconnected while other code uses it, and has not moved if none took it up.
    for (const [key, was] of old) {
      if (fresh.has(key) || gained.has(key) || routedPrompts.has(key) || told.has(key)) continue;
      const isLost = live.has(key) || isSwitchedOff(key, was[0]!, after.span);
      if (!isLost) continue;
      told.add(key);
      const { path, line } = after.span;
      changes.push({ builder: after.id, path, line, text: was[0]!.text, from: conditionOf(was), to: "never" });
    }
    let last: SegmentChange | undefined;
    for (const [key, now] of fresh) {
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
