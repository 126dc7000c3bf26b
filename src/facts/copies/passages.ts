import { groupBy } from "../../model/groups.js";
import type { Prompt } from "../../model/prompt.js";
import { type Cluster, clusterTexts, LEAST_CONTAINMENT } from "../../prose/clusters.js";
import { LEAST_TOKENS, type Passage, type Section, splitSections } from "../../prose/sections.js";
import { containment, locate, type Shingles, shinglesOf } from "../../prose/shingles.js";
import { countTokens, flatten } from "../../prose/tokens.js";
import { fact, livePrompts } from "../facts.js";

/** A live prompt, split up. */
export interface Document {
  prompt: Prompt;
  /** Its position in path order. */
  rank: number;
  /** Shared by the translations of one prompt. */
  original: string;
  sections: Section[];
  /** The passages long enough to be compared. */
  pieces: Piece[];
}

export interface Piece extends Passage {
  document: Document;
  section: Section;
  /** Its index in `document.pieces`. */
  position: number;
}

const LONGEST_LEAD_IN = 24;
const SNAPSHOT = /(?:^|\/)_*(?:snapshots?|goldens?)_*\/|\.(?:snap|snapshot|golden)(?:\.\w+)?$/i;
const GENERATED = /(?:^|\/)_*generated_*\/|[.-](?:generated|gen)\.\w+$/i;
const LOCALE =
  /(?:^|[/._#-])(?:ar|bn|br|bs|cn|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|it|ja|jp|ko|nb|nl|no|pl|pt|ro|ru|sv|th|tr|uk|vi|zht?)(?:[-_](?:[a-z]{2}|han[st]))?(?=[/._]|$)/gi;

/** The prompts that can be copies, in path order. A link, a snapshot or a generated file follows its source by itself. */
export const comparedPrompts = fact((facts): Prompt[] => {
  const prompts = livePrompts(facts).filter(({ span }) => !SNAPSHOT.test(span.path) && !GENERATED.test(span.path));
  const taken = new Set(prompts.map(({ span }) => span.path));
  const isFirstLinkToOtherFile = (target: string | null): boolean => {
    if (target === null || taken.has(target)) return false;
    taken.add(target);
    return true;
  };
  return prompts
    .sort((a, b) => (a.span.path === b.span.path ? a.span.line - b.span.line : a.span.path < b.span.path ? -1 : 1))
    .filter(({ span }) => {
      const target = facts.snapshot.linkTarget(span.path);
      return target === undefined || isFirstLinkToOtherFile(target);
    });
});

export const documents = fact((facts): Document[] => comparedPrompts(facts).map(toDocument));

function toDocument(prompt: Prompt, rank: number): Document {
  const sections = splitSections(prompt.text);
  const original = prompt.id.replace(LOCALE, "").replace(/^\//, "");
  const document: Document = { prompt, rank, original, sections, pieces: [] };
  for (const section of sections) {
    for (const { start, end, tokens, code } of section.passages) {
      if (tokens < LEAST_TOKENS) continue;
      document.pieces.push({ start, end, tokens, code, document, section, position: document.pieces.length });
    }
  }
  return document;
}

export function textOf(piece: Piece): string {
  return piece.document.prompt.text.slice(piece.start, piece.end);
}

/** Each passage that is written more than once: its copies in path order, at least two. */
export const repeatedPassages = fact((facts): Piece[][] => {
  const all = documents(facts).flatMap((document) => document.pieces);
  const shingled = all.map((piece) => ({ piece, shingles: shinglesOf(textOf(piece)) }));
  // A table of numbers or a row of run-time values has many words and few distinct runs of them.
  const entries = shingled.filter(({ shingles }) => shingles.length >= LEAST_TOKENS / 2);
  const piecesOf = (cluster: Cluster): Piece[] => cluster.members.map((member) => entries[member]!.piece);

  return clusterTexts(entries.map(({ shingles }) => shingles))
    .flatMap((cluster) => {
      if (cluster.members.length === 1 && cluster.within.length === 0) return [];
      const { shingles } = entries[cluster.members[0]!]!;
      const embedded = cluster.within.flatMap(piecesOf).flatMap((piece) => narrow(piece, shingles));
      return trueCopies([...piecesOf(cluster), ...embedded].sort(inPathOrder));
    })
    .sort((a, b) => inPathOrder(a[0]!, b[0]!));
});

export function inPathOrder(a: Piece, b: Piece): number {
  return a.document.rank - b.document.rank || a.start - b.start;
}

/** The sentences of a longer passage that repeat a shorter one. */
function narrow(piece: Piece, part: Shingles): Piece[] {
  const text = textOf(piece);
  const found = locate(part, text);
  const lead = text.slice(Math.max(0, found.start - LONGEST_LEAD_IN), found.start);
  const leadIn = lead.split(/[.!?]\s|[\n›。！？]/).at(-1)!;
  // A match that begins deep inside a sentence is a shared phrase.
  if (leadIn.length === LONGEST_LEAD_IN) return [];
  const start = found.start - leadIn.trimStart().length;
  const end = found.end + /^[^\s\p{L}\p{N}‹]*/u.exec(text.slice(found.end, found.end + 4))![0].length;
  const copy = text.slice(start, end);
  const tokens = countTokens(copy);
  if (piece.code || tokens < LEAST_TOKENS || containment(part, shinglesOf(copy)) < LEAST_CONTAINMENT) return [];
  return [{ ...piece, start: piece.start + start, end: piece.start + end, tokens }];
}

/** Splits look-alikes into sets of copies, and drops those that nobody would call one. */
function trueCopies(alike: Piece[]): Piece[][] {
  // Two code samples for one API resemble each other without being copies, so code counts only when equal.
  const sets = groupBy(alike, (piece) => (piece.code ? flatten(textOf(piece)) : ""));
  return sets.flatMap((pieces) => {
    const onePerPrompt = groupBy(pieces, (piece) => piece.document.original).map(([first]) => first);
    if (onePerPrompt.length > 1) return [onePerPrompt];
    // Inside one prompt, similar passages are parallel cases, examples repeat on purpose, and source has branches.
    const prose = pieces.filter(
      ({ code, section, document }) => !code && !section.example && document.prompt.kind === "file",
    );
    const own = prose.filter((piece) => piece.document === prose[0]!.document);
    return groupBy(own, (piece) => flatten(textOf(piece))).filter((same) => same.length > 1);
  });
}
