import { forEachToken } from "./tokens.js";

/** The hashes of a text's runs of three words, sorted and distinct. */
export type Shingles = Int32Array;

function forEachShingle(text: string, visit: (hash: number, start: number, end: number) => void): void {
  let [first, second, firstStart, secondStart, seen] = [0, 0, 0, 0, 0];
  forEachToken(text, (third, start, end) => {
    if (++seen >= 3) visit(mix(mix(first) + second) ^ mix(third + 1), firstStart, end);
    first = second;
    firstStart = secondStart;
    second = third;
    secondStart = start;
  });
}

/** Keeps 30 bits, so that a hash is a small integer to the engine and cheap as a key. */
function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 15), 0x85ebca6b);
  return Math.imul(spread ^ (spread >>> 13), 0xc2b2ae35) >>> 2;
}

export function shinglesOf(text: string): Shingles {
  const hashes: number[] = [];
  forEachShingle(text, (hash) => hashes.push(hash));
  const sorted = new Int32Array(hashes).sort();
  let distinct = 0;
  for (let at = 0; at < sorted.length; at++) {
    if (at === 0 || sorted[at] !== sorted[at - 1]) sorted[distinct++] = sorted[at]!;
  }
  return sorted.subarray(0, distinct);
}

export function overlap(a: Shingles, b: Shingles): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = a[i]! - b[j]!;
    if (difference === 0) shared++;
    if (difference <= 0) i++;
    if (difference >= 0) j++;
  }
  return shared;
}

/** The share of all their shingles that two texts have in common: the Jaccard index. */
export function resemblance(a: Shingles, b: Shingles): number {
  const shared = overlap(a, b);
  return shared === 0 ? 0 : shared / (a.length + b.length - shared);
}

/** The share of `part` that is also in `whole`. */
export function containment(part: Shingles, whole: Shingles): number {
  return part.length === 0 ? 0 : overlap(part, whole) / part.length;
}

/** The offsets of the stretch of `text` that holds the most of `part` in a row, stray matches left out. */
export function locate(part: Shingles, text: string): { start: number; end: number } {
  const longestMiss = 12;
  const wanted = new Set(part);
  let run = { start: 0, end: 0, hits: 0 };
  let best = run;
  let misses = Infinity;
  forEachShingle(text, (hash, start, end) => {
    if (!wanted.has(hash)) return void misses++;
    if (misses > longestMiss) run = { start, end, hits: 0 };
    misses = 0;
    run.end = end;
    if (++run.hits > best.hits) best = run;
  });
  return best;
}
