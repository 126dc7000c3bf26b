import { groupBy } from "../../model/groups.js";
import type { Prompt } from "../../model/prompt.js";
import type { Span } from "../../model/span.js";
import { type Fate, traceRevision, type Unit, unitsOf } from "../../prose/revision.js";
import { redact } from "../../prose/secrets.js";
import { excerpt, flatten } from "../../prose/tokens.js";
import type { WordChange } from "../../prose/word-diff.js";
import { fact, type Facts, livePrompts } from "../facts.js";
import { spanInPrompt } from "../prompt-positions.js";
import { documents } from "./passages.js";
import { successorsOf } from "./successors.js";

/** Text that was equal in several prompts of the base, and has since been edited in only some of them. */
export interface DriftedCopy {
  /** Its heading, or its opening words. */
  title: string;
  /** Neither list is empty. A span is the first edit, or the first line of an untouched copy. */
  edited: { prompt: string; span: Span; changes: WordChange[] }[];
  kept: { prompt: string; span: Span }[];
}

interface Traced {
  unit: Unit;
  before: Prompt;
  after: Prompt;
  fate: Fate;
}

export const driftedCopies = fact((facts): DriftedCopy[] => {
  const reported = new Map<Prompt, number[]>();
  const isReported = ({ before, unit }: Traced): boolean =>
    reported.get(before)?.some((start) => start >= unit.start && start < unit.end) ?? false;

  const drifted: DriftedCopy[] = [];
  // A section speaks only if none of its passages has: then a whole passage was added or deleted.
  const groups = equalCopies(facts).sort(
    (a, b) => Number(a[0]!.unit.level === "section") - Number(b[0]!.unit.level === "section"),
  );
  for (const copies of groups) {
    const edited = copies.filter(({ fate }) => fate.state === "edited");
    const kept = copies.filter(({ fate }) => fate.state === "kept");
    if (edited.length === 0 || kept.length === 0 || edited.some(isReported)) continue;
    for (const { before, unit } of edited) reported.set(before, [...(reported.get(before) ?? []), unit.start]);
    drifted.push(describe(facts, copies));
  }
  return drifted;
});

/** The sets of equal text in different prompts of the base that are still live, each with its fate. */
function equalCopies(facts: Facts): Traced[][] {
  if (!facts.base) return [];
  const successors = successorsOf(livePrompts(facts.base), livePrompts(facts));
  if ([...successors].every(([before, after]) => before.text === after.text)) return [];

  const units = documents(facts.base).flatMap(({ prompt: before, original }) => {
    const after = successors.get(before);
    if (!after) return [];
    let trace: ((unit: Unit) => Fate) | undefined;
    const fateOf = (unit: Unit): Fate => (trace ??= traceRevision(before.text, after.text))(unit);
    return unitsOf(before.text).map((unit) => ({ unit, before, after, original, fateOf }));
  });
  return groupBy(units, ({ unit }) => `${unit.level} ${unit.flat}`)
    .map((equal) => groupBy(equal, ({ original }) => original).map(([first]) => first))
    .filter((equal) => equal.length > 1)
    .map((equal) => equal.map(({ unit, before, after, fateOf }) => ({ unit, before, after, fate: fateOf(unit) })));
}

function describe(facts: Facts, copies: Traced[]): DriftedCopy {
  const { unit, before: first } = copies[0]!;
  const sharesTitle = copies.every((copy) => copy.unit.title === unit.title);
  const title = (sharesTitle && unit.title) || first.text.slice(unit.start, unit.end);
  const drifted: DriftedCopy = { title: excerpt(redact(title), 60), edited: [], kept: [] };
  for (const { before, after, fate } of copies) {
    if (fate.state === "kept") {
      const { start, end } = fate.unit;
      drifted.kept.push({ prompt: after.id, span: spanInPrompt(facts, after, start, end - start) });
    } else if (fate.state === "edited") {
      const [shownBefore, shownAfter] = [redact(before.text), redact(after.text)];
      const changes = fate.edits.map((edit) => ({
        removed: flatten(shownBefore.slice(...edit.before)),
        added: flatten(shownAfter.slice(...edit.after)),
      }));
      const [start, end] = fate.edits[0]!.after;
      const index = Math.min(start, fate.unit.end - 1);
      drifted.edited.push({
        prompt: after.id,
        span: spanInPrompt(facts, after, index, Math.max(1, end - index)),
        changes,
      });
    }
  }
  return drifted;
}
