import { LEAST_TOKENS, splitSections, type Stretch } from "./sections.js";
import { overlap, type Shingles, shinglesOf } from "./shingles.js";
import { flatten } from "./tokens.js";
import { type Edit, editsBetween } from "./word-diff.js";

/** A passage, or a section of several, that is long enough for an equal one elsewhere to be a copy. */
export interface Unit extends Stretch {
  level: "passage" | "section";
  /** The heading that it stands under. */
  title?: string;
  flat: string;
}

/** `gone` is deleted or rewritten past recognition. An edit's offsets are into the two whole texts. */
export type Fate =
  { state: "gone" } | { state: "kept"; unit: Stretch } | { state: "edited"; unit: Stretch; edits: Edit[] };

/** How much of the shorter version the other must have, to be the same text after an edit. */
const LEAST_SURVIVING = 0.5;
/** So many shingles, with nothing new among them, are what a deletion left. */
const LEAST_REMNANT = 5;
const CONTEXT = 20;

export function unitsOf(text: string, leastTokens = LEAST_TOKENS): Unit[] {
  return splitSections(text).flatMap(({ title, passages, end }) => {
    const unit = (level: Unit["level"], start: number, stop: number): Unit => {
      return { level, title, start, end: stop, flat: flatten(text.slice(start, stop)) };
    };
    const long = passages
      .filter(({ tokens }) => tokens >= leastTokens)
      .map((found) => unit("passage", found.start, found.end));
    const total = passages.reduce((sum, { tokens }) => sum + tokens, 0);
    const isSection = total >= leastTokens && (title !== undefined || passages.length > 1);
    return isSection ? [...long, unit("section", passages[0]!.start, end)] : long;
  });
}

/** Makes a function that says what became of each unit of `before` in `after`. */
export function traceRevision(before: string, after: string): (unit: Unit) => Fate {
  if (before === after) return (unit) => ({ state: "kept", unit });
  const keyOf = ({ level, flat }: Unit): string => `${level} ${flat}`;
  const earlier = new Set(unitsOf(before, 1).map(keyOf));
  const later = new Map(unitsOf(after, 1).map((unit) => [keyOf(unit), unit]));
  const fresh = [...later.values()]
    .filter((unit) => !earlier.has(keyOf(unit)))
    .map((unit) => ({ unit, shingles: shinglesOf(unit.flat) }));
  const [flatBefore, flatAfter] = [flatten(before), flatten(after)];

  return (old) => {
    const same = later.get(keyOf(old));
    if (same) return { state: "kept", unit: same };
    const unit = closest(old, fresh);
    if (!unit) return { state: "gone" };

    const edits = editsBetween(before.slice(old.start, old.end), after.slice(unit.start, unit.end))
      .map((edit): Edit => ({ before: shift(edit.before, old.start), after: shift(edit.after, unit.start) }))
      .filter((edit) => {
        const [removed, added] = [before.slice(...edit.before), after.slice(...edit.after)];
        // Words that became a run-time value, or came from one, may still be the same for the model.
        if (/[‹›]/.test(removed + added)) return false;
        if (isMarkup(before, edit.before) && isMarkup(after, edit.after)) return false;
        if (added === "") return !crossedEdge(before, old, edit.before, flatAfter);
        if (removed !== "") return true;
        return !crossedEdge(after, unit, edit.after, flatBefore) && !isNewNeighbour(after, unit, edit.after);
      });
    return edits.length > 0 ? { state: "edited", unit, edits } : { state: "kept", unit };
  };
}

function closest(old: Unit, fresh: { unit: Unit; shingles: Shingles }[]): Unit | undefined {
  const own = shinglesOf(old.flat);
  let best: { unit: Unit; shared: number } | undefined;
  for (const { unit, shingles } of fresh) {
    const shared = unit.level === old.level ? overlap(own, shingles) : 0;
    const enough = Math.max(own.length / 3, Math.min(own.length, shingles.length) * LEAST_SURVIVING);
    const isRemnant = shared >= LEAST_REMNANT && shared === shingles.length;
    if ((shared >= enough || isRemnant) && shared > (best?.shared ?? 0)) best = { unit, shared };
  }
  return best?.unit;
}

function shift([start, end]: [number, number], by: number): [number, number] {
  return [start + by, end + by];
}

/** Nothing, or a bullet or list number at the start of its line. */
function isMarkup(text: string, [start, end]: [number, number]): boolean {
  if (start === end) return true;
  const opensLine = text.slice(text.lastIndexOf("\n", start) + 1, start).trim() === "";
  return opensLine && /^(?:[-*+•]|\d+[.)])$/.test(text.slice(start, end));
}

/** Words at a unit's edge that stand in the other version too, just outside it: only the cut has moved. */
function crossedEdge(text: string, unit: Stretch, [start, end]: [number, number], otherVersion: string): boolean {
  if (start !== unit.start && end !== unit.end) return false;
  const seam =
    start === unit.start
      ? text.slice(Math.max(start, end - CONTEXT), end + CONTEXT)
      : text.slice(start - CONTEXT, Math.min(end, start + CONTEXT));
  const words = flatten(text.slice(start, end));
  return otherVersion.includes(flatten(seam)) || (words.length > 2 * CONTEXT && otherVersion.includes(words));
}

/** A new paragraph beside a copy is no edit of it, unless the two are under one heading. */
function isNewNeighbour(text: string, unit: Unit, [start, end]: [number, number]): boolean {
  if (unit.level === "section" && unit.title !== undefined) return false;
  const gap = start === unit.start ? text.slice(end, end + CONTEXT) : text.slice(Math.max(0, start - CONTEXT), start);
  if (start === unit.start) return /^[ \t]*\n[ \t]*\n/.test(gap);
  return end === unit.end && /\n[ \t]*\n[ \t]*$/.test(gap);
}
