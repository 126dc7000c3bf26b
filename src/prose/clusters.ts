import { containment, resemblance, type Shingles } from "./shingles.js";

export const LEAST_RESEMBLANCE = 0.5;
export const LEAST_CONTAINMENT = 0.8;
/** These two bound the work per text, so the search stays linear even when every text shares some phrase. */
const LONGEST_POSTING = 24;
const MOST_CANDIDATES = 6;
/** Each probe beyond the half is one more that a true copy must hit, which rules out nearly all chance matches. */
const LEAST_HITS = 4;
const NONE: readonly number[] = [];

export interface Cluster {
  /** Indexes of texts, ascending. Each resembles the first, so a cluster never drifts along a chain. */
  members: number[];
  /** The other clusters whose first text is longer and holds nearly all of this one's. */
  within: Cluster[];
}

/** Sorts texts into clusters of near copies. Every text is in exactly one. */
export function clusterTexts(texts: readonly Shingles[]): Cluster[] {
  const index = new ShingleIndex(texts);
  const byLeader = new Map<number, Cluster>();
  const byChecksum = new Map<number, Cluster>();

  for (const [at, text] of texts.entries()) {
    const key = checksum(text);
    const likeness = (leader: number): number => resemblance(text, texts[leader]!);
    const isLike = (leader: number): boolean => likeness(leader) >= LEAST_RESEMBLANCE;
    let cluster = byChecksum.get(key);
    if (!cluster || !isLike(cluster.members[0]!)) {
      const [leader] = index
        .candidates(text)
        .filter(isLike)
        .sort((a, b) => likeness(b) - likeness(a));
      cluster = leader === undefined ? undefined : byLeader.get(leader);
    }
    if (!cluster) {
      byLeader.set(at, (cluster = { members: [], within: [] }));
      index.add(at, text);
    }
    cluster.members.push(at);
    byChecksum.set(key, cluster);
  }

  for (const [leader, cluster] of byLeader) {
    const text = texts[leader]!;
    cluster.within = index
      .candidates(text)
      .filter((other) => texts[other]!.length > text.length && containment(text, texts[other]!) >= LEAST_CONTAINMENT)
      .map((other) => byLeader.get(other)!);
  }
  return [...byLeader.values()];
}

function checksum(text: Shingles): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum += text[at]!;
  return sum;
}

/** An inverted index with a prefix filter: a text that shares half of its shingles shares one of its rarer half. */
class ShingleIndex {
  /** How many texts have a shingle, by its low bits. A collision only makes a shingle look commoner than it is. */
  private readonly counts: Uint8ClampedArray;
  private readonly mask: number;
  private readonly postings = new Map<number, number[]>();
  /** A tally for each text, all zero between searches. */
  private readonly hits: Int32Array;

  constructor(texts: readonly Shingles[]) {
    this.hits = new Int32Array(texts.length);
    const total = texts.reduce((sum, text) => sum + text.length, 1);
    this.counts = new Uint8ClampedArray(2 ** Math.min(26, Math.ceil(Math.log2(total)) + 4));
    this.mask = this.counts.length - 1;
    for (const text of texts) for (let at = 0; at < text.length; at++) this.counts[text[at]! & this.mask]!++;
  }

  add(id: number, text: Shingles): void {
    for (const shingle of this.repeated(text)) {
      const posting = this.postings.get(shingle);
      if (!posting) this.postings.set(shingle, [id]);
      else if (posting.length < LONGEST_POSTING) posting.push(id);
    }
  }

  /** The added texts that share the most of this one's rarer half. */
  candidates(text: Shingles): number[] {
    const probes = this.rarerHalf(text);
    const likely: number[] = [];
    const postings = probes.map((shingle) => this.postings.get(shingle) ?? NONE);
    const needed = Math.min(LEAST_HITS, Math.ceil(text.length * LEAST_RESEMBLANCE));
    for (const posting of postings) for (const id of posting) if (++this.hits[id]! === needed) likely.push(id);
    likely.sort((a, b) => this.hits[b]! - this.hits[a]! || a - b);
    for (const posting of postings) for (const id of posting) this.hits[id] = 0;
    return likely.slice(0, MOST_CANDIDATES);
  }

  /** The prefix to probe with, less the shingles that no other text has. */
  private rarerHalf(text: Shingles): number[] {
    const repeated = this.repeated(text);
    const spare = repeated.length - Math.ceil(text.length * LEAST_RESEMBLANCE);
    return spare < 0 ? [] : repeated.sort((a, b) => this.count(a) - this.count(b)).slice(0, spare + LEAST_HITS);
  }

  private count(shingle: number): number {
    return this.counts[shingle & this.mask]!;
  }

  private repeated(text: Shingles): number[] {
    const found: number[] = [];
    for (let at = 0; at < text.length; at++) if (this.count(text[at]!) > 1) found.push(text[at]!);
    return found;
  }
}
