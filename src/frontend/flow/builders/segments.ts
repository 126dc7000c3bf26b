import type { Printer } from "../../../logic/print.js";
import type { Condition } from "../../../model/condition.js";
import type { BuilderSegment, TextValue } from "../../../model/builders.js";
import type { Machine } from "../../evaluator/state/machine.js";
import { type Piece, spanOfPiece } from "./pieces.js";

/** Neighbouring pieces that are written together and appear together. */
export interface Stretch {
  pieces: Piece[];
  text: string;
  when: Condition;
}

const MERGE_LIMIT = 600;
const SHORTEST_MERGED = 12;

function isFile(piece: Piece): boolean {
  return piece.leaf?.kind === "constant" && piece.leaf.file !== undefined;
}

function continues(last: Piece, piece: Piece): boolean {
  return (
    last.run === piece.run &&
    last.when === piece.when &&
    (last.prompt === piece.prompt || (!isFile(last) && !isFile(piece) && isShort(last, piece)))
  );
}

/** A short constant inside a sentence does not cut it in two. */
function isShort(last: Piece, piece: Piece): boolean {
  const inner = piece.prompt === undefined ? last : piece;
  return inner.text.length < 40 && inner.leaf?.kind === "constant";
}

function group(pieces: readonly Piece[]): Stretch[] {
  const groups: Piece[][] = [];
  for (const piece of pieces) {
    const last = groups.at(-1)?.at(-1);
    const isHidden = piece.leaf?.kind === "runtime" && piece.leaf.hidden;
    if (isHidden || piece.glue) groups.push([]);
    else if (last && continues(last, piece)) groups.at(-1)!.push(piece);
    else groups.push([piece]);
  }
  return groups.flatMap((members) => {
    const text = members.map((piece) => piece.text).join("");
    return text.trim() === ""
      ? []
      : [{ pieces: members, text: members.every(isFile) ? text : text.trim(), when: members[0]!.when }];
  });
}

/**
 * Branches that end in the same text are shown with one copy of it, under the union of their conditions.
 * What came between the two copies moves up, which is allowed only if no run has both it and what it passes.
 */
function mergeTwins(m: Machine, stretches: Stretch[]): Stretch[] {
  if (stretches.length > MERGE_LIMIT) return stretches;
  const { logic } = m;
  const merged: Stretch[] = [];
  for (const stretch of stretches) {
    const { text, when, pieces } = stretch;
    const isTwin = (other: Stretch): boolean =>
      other.text === text &&
      other.pieces[0]!.prompt === pieces[0]!.prompt &&
      (text.length >= SHORTEST_MERGED ||
        pieces[0]!.leaf?.kind !== "constant" ||
        other.pieces[0]!.node === pieces[0]!.node) &&
      other.pieces[0]!.output.destination === pieces[0]!.output.destination &&
      logic.excludes(other.when, when);
    const index = merged.findLastIndex(isTwin);
    const tail = index === -1 ? [] : merged.slice(index);
    const moving = tail.filter((other) => !logic.excludes(other.when, when));
    const staying = tail.filter((other) => logic.excludes(other.when, when));
    const [twin, ...rest] = staying;
    const passes = (mover: Stretch): boolean =>
      tail
        .slice(0, tail.indexOf(mover))
        .every((other) => moving.includes(other) || logic.excludes(other.when, mover.when));
    if (!twin || !moving.every(passes)) merged.push(stretch);
    else
      merged.splice(
        index,
        Infinity,
        ...moving,
        { text, when: logic.or(twin.when, when), pieces: [...twin.pieces, ...pieces] },
        ...rest,
      );
  }
  return merged;
}

export function stretchesOf(m: Machine, pieces: readonly Piece[]): Stretch[] {
  return mergeTwins(m, group(pieces));
}

/** The run-time values of the pieces that a text was made from. */
export function valuesIn(text: string, pieces: readonly Piece[]): TextValue[] {
  let end = 0;
  return pieces.flatMap((piece) => {
    const start = piece.leaf?.kind === "constant" || piece.text === "" ? -1 : text.indexOf(piece.text, end);
    return start === -1 ? [] : [{ name: piece.text.slice(1, -1), start, end: (end = start + piece.text.length) }];
  });
}

export function segmentOf(m: Machine, printer: Printer, { pieces, text, when }: Stretch): BuilderSegment {
  const literals = pieces.filter((piece) => piece.text.trim() !== "" && piece.leaf?.kind === "constant");
  // A bullet that a helper puts in front says little about where the line is written.
  const first = literals.find((piece) => /\p{L}/u.test(piece.text)) ?? literals[0] ?? pieces[0]!;
  // A function that throws emits nothing, so that it does not throw goes without saying.
  const clauses = printer.clauses(when, m.logic.not(m.thrown));
  return {
    text,
    span: spanOfPiece(m, first),
    condition: clauses.join(" && ") || "always",
    clauses,
    tests: printer.tests(when, m.logic.not(m.thrown)),
    values: valuesIn(text, pieces),
    prompt: first.prompt,
    destination: first.output.destination,
    repeats: pieces.some(({ repeats }) => repeats) || undefined,
  };
}
