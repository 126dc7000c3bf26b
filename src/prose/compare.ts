import { clusterTexts } from "./clusters.js";
import { splitSections, type Stretch } from "./sections.js";
import { resemblance, type Shingles, shinglesOf } from "./shingles.js";
import { flatten } from "./tokens.js";
import { changedWords, type WordChange } from "./word-diff.js";

export interface Comparison {
  /** Stretches of the reference that the copy does not have. */
  lacks: Stretch[];
  /** Stretches of the copy that the reference does not have. */
  adds: Stretch[];
  /** The words that differ in the passages that both have. */
  reworded: WordChange[];
}

interface Part extends Stretch {
  text: string;
  shingles: Shingles;
}

/** Between two prompts known to be copies, a weak likeness is enough to pair passages. */
const LEAST_REWORDED = 0.2;
/** Above these sizes the comparisons of everything with everything are left out. */
const MOST_PAIRS = 10_000;
const LONGEST_SEARCHED = 200_000;

/** Compares two whole prompts passage by passage, so that a moved section is no difference. */
export function comparePrompts(reference: string, copy: string): Comparison {
  const [referenceParts, copyParts] = [partsOf(reference), partsOf(copy)];
  const [theirs, ours] = [unequal(referenceParts, copyParts), unequal(copyParts, referenceParts)];
  const [lacking, added] = [new Set(theirs), new Set(ours)];
  const pairs: [Part, Part][] = [];
  for (const [old, fresh] of likelyPairs(theirs, ours)) {
    if (!lacking.has(old) || !added.has(fresh)) continue;
    lacking.delete(old);
    added.delete(fresh);
    pairs.push([old, fresh]);
  }
  return {
    lacks: linesNotIn(flatten(copy), lacking),
    adds: linesNotIn(flatten(reference), added),
    reworded: pairs.sort(([a], [b]) => a.start - b.start).flatMap(([old, fresh]) => changedWords(old.text, fresh.text)),
  };
}

function partsOf(whole: string): Omit<Part, "shingles">[] {
  const passages = splitSections(whole).flatMap((section) => section.passages);
  return passages.map(({ start, end }) => ({ start, end, text: whole.slice(start, end) }));
}

function unequal(parts: Omit<Part, "shingles">[], others: { text: string }[]): Part[] {
  const texts = new Set(others.map(({ text }) => flatten(text)));
  return parts
    .filter(({ text }) => !texts.has(flatten(text)))
    .map((part) => ({ ...part, shingles: shinglesOf(part.text) }));
}

/** Passages that may be one text in two wordings, the likeliest first. */
function likelyPairs(theirs: Part[], ours: Part[]): [Part, Part][] {
  if (theirs.length * ours.length > MOST_PAIRS) {
    return clusterTexts([...theirs, ...ours].map(({ shingles }) => shingles)).flatMap(({ members }) => {
      const [old, fresh] = [theirs[members[0]!], ours[members.at(-1)! - theirs.length]];
      return old && fresh ? [[old, fresh]] : [];
    });
  }
  return theirs
    .flatMap((old) => ours.map((fresh) => ({ old, fresh, score: resemblance(old.shingles, fresh.shingles) })))
    .filter(({ score }) => score >= LEAST_REWORDED)
    .sort((a, b) => b.score - a.score)
    .map(({ old, fresh }) => [old, fresh]);
}

/** A run of short lines may be cut differently in the two prompts; this trims the lines that the other has after all. */
function linesNotIn(other: string, parts: Set<Part>): Stretch[] {
  return [...parts].flatMap(({ start, end, text }) => {
    if (other.length > LONGEST_SEARCHED) return [{ start, end }];
    const missing = [...text.matchAll(/\S.*/g)].filter(([line]) => !other.includes(flatten(line)));
    const [first, last] = [missing[0], missing.at(-1)];
    return first && last ? [{ start: start + first.index, end: start + last.index + last[0].length }] : [];
  });
}
