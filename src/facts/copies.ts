import type { Span } from "../model/span.js";
import { redact } from "../prose/secrets.js";
import { LEAST_TOKENS, LIST_ITEM, type Passage, type Stretch } from "../prose/sections.js";
import { excerpt, flatten } from "../prose/tokens.js";
import { families, type Family } from "./copies/families.js";
import { type Document, groupBy, inPathOrder, type Piece, repeatedPassages, textOf } from "./copies/passages.js";
import { fact, type Facts } from "./facts.js";
import { spanInPrompt } from "./prompt-positions.js";

export interface Copy {
  prompt: string;
  path: string;
  line: number;
  /** Its first line. */
  span: Span;
  /** With credentials masked. */
  text: string;
  /** In a group of whole prompts, how much of this one the container holds, from 0 to 1. Absent on the container. */
  share?: number;
}

export interface CopyGroup {
  /** Copies of a stretch of text, or whole prompts that are mostly contained in one of them. */
  kind: "section" | "prompt";
  /** The heading or the opening words; for whole prompts, the container's id. */
  title: string;
  /** Whether the copies differ in layout at most. */
  identical: boolean;
  /** In path order; at least two. */
  copies: Copy[];
  /** The first words that the copies have in common. */
  opening: string;
  /** The headings of the first copy; empty if it begins in the middle of a section. */
  headings: string[];
  /** Whether some copy's sections hold much other text besides. */
  partial: boolean;
}

const TITLE_LENGTH = 60;

/** The text that is written more than once in live prompts. What a group of whole prompts covers has no other group. */
export const copyGroups = fact((facts): CopyGroup[] => {
  const familyOf = new Map<Document, Family>();
  for (const family of families(facts)) {
    familyOf.set(family.container, family);
    for (const { document } of family.contained) familyOf.set(document, family);
  }
  const isWithinFamily = (copies: Piece[]): boolean => {
    const family = familyOf.get(copies[0]!.document);
    return family !== undefined && copies.every(({ document }) => familyOf.get(document) === family);
  };
  const passages = repeatedPassages(facts).filter((copies) => !isWithinFamily(copies));
  const runs = groupBy(passages, (copies) => copies.map(({ document }) => document.rank).join())
    .flatMap(joinNeighbours)
    .filter((run) => !isLoneItem(run));
  return [
    ...families(facts).map((family) => promptGroup(facts, family)),
    ...runs.map((run) => sectionGroup(facts, run)),
  ].sort(({ copies: [a] }, { copies: [b] }) => (a!.path === b!.path ? a!.line - b!.line : a!.path < b!.path ? -1 : 1));
});

/**
 * Joins passages that the same prompts share into runs. One prompt that has them side by side is enough, so that
 * adding a paragraph to another does not split a finding in two.
 */
function joinNeighbours(passages: Piece[][]): Piece[][][] {
  const runs: Piece[][][] = [];
  for (const copies of passages) {
    const previous = runs.at(-1)?.at(-1);
    const follows = copies.some((piece, at) => {
      const neighbour = previous?.[at];
      const sameHeading = piece.section === neighbour?.section && piece.section.title !== undefined;
      return neighbour && (sameHeading || Math.abs(piece.position - neighbour.position) <= 1);
    });
    if (follows) runs.at(-1)!.push(copies);
    else runs.push([copies]);
  }
  return runs;
}

function sectionGroup(facts: Facts, run: Piece[][]): CopyGroup {
  const leads = run[0]!;
  const headed = leads.every(
    ({ section, start }) => section.title !== undefined && section.passages[0]!.start === start,
  );
  const copies = leads.map(({ document, section }, at) => {
    const stretches = stretchesOf(run.map((copies) => copies[at]!));
    if (headed && stretches[0]!.start === leads[at]!.start) stretches[0]!.start = section.start;
    const text = stretches.map(({ start, end }) => document.prompt.text.slice(start, end)).join("\n\n");
    return copyAt(facts, document, stretches[0]!, text);
  });
  const opening = excerpt(redact(textOf(leads[0]!)), TITLE_LENGTH);
  const titles = headed ? run.flatMap(([first]) => first!.section.title ?? []) : [];
  const outermost = titles.filter((title, at) => at === 0 || !title.startsWith("<") || titles[0]!.startsWith("<"));
  const headings = [...new Set(outermost)].map((title) => excerpt(redact(title), TITLE_LENGTH));
  const partial = leads.some((_, at) => isPartial(run.map((copies) => copies[at]!)));
  return {
    kind: "section",
    title: headings[0] ?? opening,
    identical: areIdentical(copies),
    copies,
    opening,
    headings,
    partial,
  };
}

function isPartial(pieces: Piece[]): boolean {
  const tokensIn = (passages: Passage[]): number => passages.reduce((sum, { tokens }) => sum + tokens, 0);
  const sections = [...new Set(pieces.map(({ section }) => section))];
  return tokensIn(pieces) < 0.8 * tokensIn(sections.flatMap(({ passages }) => passages));
}

/** One short list item is a turn of phrase, not a section or a paragraph. */
function isLoneItem([copies, ...rest]: Piece[][]): boolean {
  const isShortItem = (piece: Piece): boolean =>
    piece.tokens < 2 * LEAST_TOKENS && piece.section.passages.length > 1 && LIST_ITEM.test(textOf(piece));
  return rest.length === 0 && copies!.some(isShortItem);
}

/** Passages that follow each other are taken with the headings and short lines between them. */
function stretchesOf(pieces: Piece[]): Stretch[] {
  const stretches: Stretch[] = [];
  let position = -Infinity;
  for (const piece of pieces.sort(inPathOrder)) {
    const last = stretches.at(-1);
    if (last && piece.position - position <= 1) last.end = Math.max(last.end, piece.end);
    else stretches.push({ start: piece.start, end: piece.end });
    position = piece.position;
  }
  return stretches;
}

function promptGroup(facts: Facts, { container, contained, firstShared }: Family): CopyGroup {
  const members: { document: Document; share?: number }[] = [{ document: container }, ...contained];
  const copies = members
    .sort((a, b) => a.document.rank - b.document.rank)
    .map(({ document, share }) => ({ ...copyAt(facts, document, document.sections[0]!, document.prompt.text), share }));
  const opening = excerpt(redact(textOf(firstShared)), TITLE_LENGTH);
  return {
    kind: "prompt",
    title: container.prompt.id,
    identical: areIdentical(copies),
    copies,
    opening,
    headings: [],
    partial: false,
  };
}

function copyAt(facts: Facts, { prompt }: Document, { start, end }: Stretch, text: string): Copy {
  const span = spanInPrompt(facts, prompt, start, end - start);
  return { prompt: prompt.id, path: span.path, line: span.line, span, text: redact(text) };
}

function areIdentical(copies: Copy[]): boolean {
  return new Set(copies.map(({ text }) => flatten(text))).size === 1;
}
