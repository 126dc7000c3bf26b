import { groupBy } from "../../model/groups.js";
import { LEAST_TOKENS, LIST_ITEM, type Passage, type Stretch } from "../../prose/sections.js";
import { type Document, inPathOrder, type Piece, textOf } from "./passages.js";

/** Neighbouring passages that the same prompts share. */
export interface Run {
  /** For each copy, in path order, its part of every passage. */
  copies: Piece[][];
  /** Whether every copy begins right under a heading. */
  headed: boolean;
  /** Whether the sections of some copy hold much other text besides. */
  partial: boolean;
}

/** Up to this many other passages between two shared ones are taken as a difference inside the copy. */
const LONGEST_GAP = 3;

/**
 * Sorts repeated passages into what a maintainer would call one copy each: a shared section, or all the loose
 * paragraphs that the same prompts share.
 */
export function groupIntoRuns(passages: Piece[][]): Run[][] {
  const promptsOf = (pieces: Piece[]): string => pieces.map(({ document }) => document.rank).join();
  const runs = groupBy(passages, promptsOf).flatMap(joinNeighbours).map(toRun).filter(isSubstantial);
  return groupBy(withoutInnerRuns(runs), (run) =>
    run.headed && !run.partial ? run : promptsOf(run.copies.map(([first]) => first!)),
  );
}

/** Where a copy stands in its prompt, with the headings and the few other lines between its passages. */
export function stretchesOf(pieces: Piece[]): (Stretch & { first: number; last: number })[] {
  const stretches: ReturnType<typeof stretchesOf> = [];
  for (const { start, end, position } of pieces.toSorted(inPathOrder)) {
    const open = stretches.at(-1);
    if (open && position - open.last <= LONGEST_GAP + 1) {
      open.end = Math.max(open.end, end);
      open.last = position;
    } else {
      stretches.push({ start, end, first: position, last: position });
    }
  }
  return stretches;
}

/** One prompt that has two passages side by side is enough, so a paragraph added to another splits no finding. */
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

function toRun(passages: Piece[][]): Run {
  const leads = passages[0]!;
  const copies = leads.map((_, at) => passages.map((pieces) => pieces[at]!));
  const headed = leads.every(
    ({ section, start }) => section.title !== undefined && section.passages[0]!.start === start,
  );
  return { copies, headed, partial: copies.some(isPartial) };
}

function isPartial(pieces: Piece[]): boolean {
  const tokensIn = (passages: Passage[]): number => passages.reduce((sum, { tokens }) => sum + tokens, 0);
  const sections = [...new Set(pieces.map(({ section }) => section))];
  return tokensIn(pieces) < 0.8 * tokensIn(sections.flatMap(({ passages }) => passages));
}

/** One short list item is a turn of phrase, and a code sample by itself is not an instruction. */
function isSubstantial({ copies, headed }: Run): boolean {
  const isLoneItem = ([piece, ...rest]: Piece[]): boolean =>
    rest.length === 0 &&
    piece!.tokens < 2 * LEAST_TOKENS &&
    piece!.section.passages.length > 1 &&
    LIST_ITEM.test(textOf(piece!));
  return !copies.some(isLoneItem) && (headed || copies[0]!.some(({ code }) => !code));
}

/** Drops a run that lies wholly in the gaps of another, whose finding shows it among the differences. */
function withoutInnerRuns(runs: Run[]): Run[] {
  const hosts = new Map<Document, Run[][]>();
  for (const run of runs) {
    for (const pieces of run.copies) {
      const { document } = pieces[0]!;
      if (!hosts.has(document)) hosts.set(document, []);
      for (const { first, last } of stretchesOf(pieces)) {
        for (let position = first + 1; position < last; position++) (hosts.get(document)![position] ??= []).push(run);
      }
    }
  }
  const hostsOf = ({ document, position }: Piece): Run[] => hosts.get(document)?.[position] ?? [];
  return runs.filter((run) => {
    const pieces = run.copies.flat();
    return !hostsOf(pieces[0]!).some((host) => host !== run && pieces.every((piece) => hostsOf(piece).includes(host)));
  });
}
