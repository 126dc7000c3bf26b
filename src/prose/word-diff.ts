import { diffArrays } from "diff/lib/diff/array.js";
import { redact } from "./secrets.js";
import { UNSPACED } from "./tokens.js";

export interface MarkedRun {
  text: string;
  kind: "same" | "removed" | "added";
}

export interface WordChange {
  removed: string;
  added: string;
}

/** A stretch `[start, end)` of each text, from the start of a word to the end of one. One of them may be empty. */
export interface Edit {
  before: [number, number];
  after: [number, number];
}

const WORD = new RegExp(`[${UNSPACED}]|[^\\s${UNSPACED}]+`, "g");
const LINE = /\S(?:.*\S)?/g;
/** After a blank line or a line that ends a sentence, and before a list item or a heading. */
const BLOCK_START = /(?<=\n[ \t]{0,16}\n|[.!?。！？]\n)|(?<=\n)(?=[ \t]{0,16}(?:[-*+•]|\d{1,3}[.)]|#{1,6}) )/;
/** The share of a block's pairs of words that must be in the other text for the block to be there. */
const LEAST_FOUND = 1 / 3;
const LONGEST_CHANCE_MATCH = 2;
const MOST_EDITS = 1000;
/** A diff costs the length times the number of edits. */
const MOST_STEPS = 20_000_000;

/** Where two texts differ, ignoring layout. Texts too far apart are compared by line, and failing that as a whole. */
export function editsBetween(before: string, after: string): Edit[] {
  return align(before, after, WORD) ?? align(before, after, LINE) ?? [wholeEdit(before, after)];
}

/** The runs of words that changed. Credentials are masked here, because a lone word no longer looks like one. */
export function changedWords(before: string, after: string): WordChange[] {
  const [shownBefore, shownAfter] = [redact(before), redact(after)];
  return editsBetween(before, after).map((edit) => ({
    removed: shownBefore.slice(...edit.before).replace(/\s+/g, " "),
    added: shownAfter.slice(...edit.after).replace(/\s+/g, " "),
  }));
}

/** Both texts as one. The `same` and `added` runs spell `b`; the `same` and `removed` runs give the words of `a`. */
export function markWords(a: string, b: string): MarkedRun[] {
  const runs: MarkedRun[] = [];
  let done = 0;
  for (const { before, after } of editsBetween(a, b)) {
    const spaceBefore = /\s/.test(a.charAt(before[0] - 1)) && !/\s/.test(b.charAt(after[0] - 1)) && after[0] > 0;
    const spaceAfter = /\s/.test(a.charAt(before[1])) && !/\s/.test(b.charAt(after[1])) && after[1] < b.length;
    const removed = a.slice(...before);
    runs.push(
      { text: b.slice(done, after[0]), kind: "same" },
      { text: removed && `${spaceBefore ? " " : ""}${removed}${spaceAfter ? " " : ""}`, kind: "removed" },
      { text: b.slice(...after), kind: "added" },
    );
    done = after[1];
  }
  runs.push({ text: b.slice(done), kind: "same" });
  return runs.filter((run) => run.text !== "");
}

/** A text with the words that `other` lacks as `added` runs. A paragraph or list item that only moved is no difference. */
export function markOwnWords(text: string, other: string): MarkedRun[] {
  return markWords(inOrderOf(text, other), text).filter(({ kind }) => kind !== "removed");
}

function wordPairs(text: string): string[] {
  const words = text.match(WORD) ?? [];
  return words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

/** Sorts the blocks of a text by where `guide` has them. One that it lacks stays behind the block before it. */
function inOrderOf(guide: string, text: string): string {
  // A pair that the guide repeats says nothing on the place.
  const places = new Map<string, number | undefined>();
  wordPairs(guide).forEach((pair, at) => places.set(pair, places.has(pair) ? undefined : at));
  let place = -1;
  const blocks = text.split(BLOCK_START).map((block) => {
    const pairs = wordPairs(block);
    const found = pairs.flatMap((pair) => places.get(pair) ?? []).sort((a, b) => a - b);
    const missing = pairs.filter((pair) => !places.has(pair)).length;
    if (found.length > 0 && found.length >= LEAST_FOUND * (found.length + missing)) place = found[found.length >> 1]!;
    return { block, place };
  });
  return blocks
    .sort((a, b) => a.place - b.place)
    .map(({ block }) => block)
    .join("\n");
}

function wholeEdit(before: string, after: string): Edit {
  const trimmed = (text: string): [number, number] => [text.length - text.trimStart().length, text.trimEnd().length];
  return { before: trimmed(before), after: trimmed(after) };
}

function align(before: string, after: string, unit: RegExp): Edit[] | undefined {
  const [old, fresh] = [split(before, unit), split(after, unit)];
  const maxEditLength = Math.min(MOST_EDITS, Math.ceil(MOST_STEPS / (old.texts.length + fresh.texts.length + 1)));
  const edits = editsOfUnits(old.texts, fresh.texts, maxEditLength);
  if (!edits) return undefined;
  const touching = edits.map((edit, at, all) => slide(edit, all[at - 1], old, fresh));
  // Two rewrites that have only "the" or "of the" between them are one rewrite.
  const joined = joinEdits(touching, (a, b) =>
    unit === WORD ? Math.min(LONGEST_CHANCE_MATCH, size(a) - 1, size(b) - 1) : 0,
  );
  return joined.map((edit) => ({ before: stretch(old, ...edit.before), after: stretch(fresh, ...edit.after) }));
}

/** Units that only one side has can match nothing, and leaving them out spares the diff most of its work. */
function editsOfUnits(old: string[], fresh: string[], maxEditLength: number): Edit[] | undefined {
  const sharedIn = (own: string[], other: Set<string>): number[] =>
    own.flatMap((text, at) => (other.has(text) ? at : []));
  const [oldPlaces, freshPlaces] = [sharedIn(old, new Set(fresh)), sharedIn(fresh, new Set(old))];
  const parts = diffArrays(
    oldPlaces.map((at) => old[at]!),
    freshPlaces.map((at) => fresh[at]!),
    { maxEditLength },
  );
  if (!parts) return undefined;

  const edits: Edit[] = [];
  let [oldDone, freshDone] = [0, 0];
  const matchAt = (oldAt: number, freshAt: number): void => {
    if (oldAt > oldDone || freshAt > freshDone) edits.push({ before: [oldDone, oldAt], after: [freshDone, freshAt] });
    [oldDone, freshDone] = [oldAt + 1, freshAt + 1];
  };
  let [oldNext, freshNext] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (added) freshNext += count;
    else if (removed) oldNext += count;
    else for (let left = count; left > 0; left--) matchAt(oldPlaces[oldNext++]!, freshPlaces[freshNext++]!);
  }
  matchAt(old.length, fresh.length);
  return edits;
}

/** An added or deleted line that begins like its neighbour is found a few words late. This moves it back. */
function slide(edit: Edit, previous: Edit | undefined, old: Units, fresh: Units): Edit {
  const isInsertion = edit.before[0] === edit.before[1];
  if (!isInsertion && edit.after[0] !== edit.after[1]) return edit;
  const [{ texts, opensLine }, [from, to]] = isInsertion ? [fresh, edit.after] : [old, edit.before];
  const room = edit.before[0] - (previous ? previous.before[1] + 1 : 0);
  for (let by = 0; by <= room; by++) {
    if (by > 0 && texts[from - by] !== texts[to - by]) break;
    if (opensLine(from - by))
      return { before: [edit.before[0] - by, edit.before[1] - by], after: [edit.after[0] - by, edit.after[1] - by] };
  }
  return edit;
}

function joinEdits(edits: Edit[], longestGap: (a: Edit, b: Edit) => number): Edit[] {
  const joined: Edit[] = [];
  for (let edit of edits) {
    for (
      let last = joined.at(-1);
      last && edit.before[0] - last.before[1] <= longestGap(last, edit);
      last = joined.at(-1)
    ) {
      joined.pop();
      edit = { before: [last.before[0], edit.before[1]], after: [last.after[0], edit.after[1]] };
    }
    joined.push(edit);
  }
  return joined;
}

function size({ before, after }: Edit): number {
  return Math.max(before[1] - before[0], after[1] - after[0]);
}

interface Units {
  texts: string[];
  starts: number[];
  opensLine: (at: number) => boolean;
}

function split(text: string, unit: RegExp): Units {
  const opensLine = (at: number): boolean =>
    at === 0 || text.slice(units.starts[at - 1], units.starts[at]).includes("\n");
  const units: Units = { texts: [], starts: [], opensLine };
  for (const match of text.matchAll(unit)) {
    units.texts.push(match[0]);
    units.starts.push(match.index);
  }
  return units;
}

/** The offsets of units `[from, to)`. An empty stretch lies at the start of the next unit, or after the last. */
function stretch({ texts, starts }: Units, from: number, to: number): [number, number] {
  const end = (starts[to - 1] ?? 0) + (texts[to - 1]?.length ?? 0);
  const start = starts[from] ?? end;
  return [start, from === to ? start : end];
}
