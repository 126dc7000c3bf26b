import type { Span } from "../model/span.js";
import { redact } from "../prose/secrets.js";
import type { Stretch } from "../prose/sections.js";
import { shinglesOf } from "../prose/shingles.js";
import { excerpt, flatten } from "../prose/tokens.js";
import { families, type Family } from "./copies/families.js";
import { type Document, type Piece, repeatedPassages, textOf } from "./copies/passages.js";
import { groupIntoRuns, type Run, stretchesOf } from "./copies/runs.js";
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
  /** Stands for the first shared passage. It outlasts other edits, renames, and most edits of that passage too. */
  signature: string;
  /** The headings of the first copy; empty if it begins in the middle of a section. */
  headings: string[];
  /** Whether some copy's sections hold much other text besides. */
  partial: boolean;
  /** How many more stretches the copies share, further on. */
  others: number;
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
  return [
    ...families(facts).map((family) => promptGroup(facts, family)),
    ...groupIntoRuns(passages).map((runs) => sectionGroup(facts, runs)),
  ].sort(({ copies: [a] }, { copies: [b] }) => (a!.path === b!.path ? a!.line - b!.line : a!.path < b!.path ? -1 : 1));
});

function sectionGroup(facts: Facts, runs: Run[]): CopyGroup {
  const lead = runs[0]!;
  const copies = lead.copies.map(([first], at) => {
    const { document, section, start } = first!;
    const stretches = runs.flatMap((run) => stretchesOf(run.copies[at]!));
    if (lead.headed && stretches[0]!.start === start) stretches[0]!.start = section.start;
    const text = stretches.map((stretch) => document.prompt.text.slice(stretch.start, stretch.end)).join("\n\n");
    return copyAt(facts, document, stretches[0]!, text);
  });
  const opening = openingOf(lead.copies[0]![0]!);
  const headings = lead.headed ? headingsOf(lead.copies[0]!) : [];
  const identical = areIdentical(copies);
  const { partial } = lead;
  return {
    kind: "section",
    title: headings[0] ?? opening,
    identical,
    copies,
    opening,
    signature: signatureOf(lead.copies.map(([first]) => first!)),
    headings,
    partial,
    others: runs.length - 1,
  };
}

/** Tags count as headings only in a prompt that is laid out by tags. */
function headingsOf(pieces: Piece[]): string[] {
  const titles = [...new Set(pieces.flatMap(({ section }) => section.title ?? []))];
  const outermost = titles.filter((title) => !title.startsWith("<") || titles[0]!.startsWith("<"));
  return outermost.map((title) => excerpt(redact(title), TITLE_LENGTH));
}

/** The least hash among the word runs that the copies share: an edit changes it only by touching that one run. */
function signatureOf(pieces: Piece[]): string {
  const [first, ...others] = pieces.map((piece) => shinglesOf(redact(textOf(piece))));
  return String(first!.find((shingle) => others.every((other) => other.includes(shingle))) ?? first![0]);
}

function openingOf(piece: Piece): string {
  return excerpt(redact(textOf(piece)).replace(/^(?:‹[^›]*›|[-*•>\s])+/, ""), TITLE_LENGTH);
}

function promptGroup(facts: Facts, { container, contained, firstShared }: Family): CopyGroup {
  const members: { document: Document; share?: number }[] = [{ document: container }, ...contained];
  const copies = members
    .sort((a, b) => a.document.rank - b.document.rank)
    .map(({ document, share }) => ({ ...copyAt(facts, document, document.sections[0]!, document.prompt.text), share }));
  const opening = openingOf(firstShared);
  return {
    kind: "prompt",
    title: container.prompt.id,
    identical: areIdentical(copies),
    copies,
    opening,
    signature: signatureOf([firstShared]),
    headings: [],
    partial: false,
    others: 0,
  };
}

function copyAt(facts: Facts, { prompt }: Document, { start, end }: Stretch, text: string): Copy {
  const span = spanInPrompt(facts, prompt, start, end - start);
  return { prompt: prompt.id, path: span.path, line: span.line, span, text: redact(text) };
}

function areIdentical(copies: Copy[]): boolean {
  return new Set(copies.map(({ text }) => flatten(text))).size === 1;
}
