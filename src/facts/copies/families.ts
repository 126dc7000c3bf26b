import { groupBy } from "../../model/groups.js";
import { LEAST_CONTAINMENT } from "../../prose/clusters.js";
import { containment, type Shingles, shinglesOf } from "../../prose/shingles.js";
import { fact } from "../facts.js";
import { type Document, inPathOrder, type Piece, repeatedPassages } from "./passages.js";

/** A prompt and the prompts that are mostly contained in it. */
export interface Family {
  container: Document;
  /** `share` is how much of the document the container holds, from 0 to 1. */
  contained: { document: Document; share: number }[];
  /** The first passage that the first of them has in common with the container. */
  firstShared: Piece;
}

/** A prompt of fewer passages is better described as a copy of a section. */
const LEAST_PASSAGES = 3;
/** Bounds the work on a passage that hundreds of prompts have. */
const MOST_CONTAINERS = 30;
const MOST_TRIED = 3;

export const families = fact((facts): Family[] => {
  const places = repeatedPassages(facts).flatMap((copies) => {
    const containers: Document[] = [];
    return copies.map((piece) => ({ piece, containers }));
  });
  const shingles = new Map<Document, Shingles>();
  const shinglesIn = (document: Document): Shingles => {
    const { prompt, sections } = document;
    if (!shingles.has(document)) shingles.set(document, shinglesOf(prompt.text.slice(sections[0]?.start)));
    return shingles.get(document)!;
  };

  const byContainer = new Map<Document, Family>();
  const largestFirst = groupBy(places, ({ piece }) => piece.document)
    .map((shared) => ({
      shared,
      document: shared[0].piece.document,
      size: tokensIn(shared[0].piece.document.pieces),
    }))
    .sort((a, b) => b.size - a.size || a.document.rank - b.document.rank);

  for (const { shared, document, size } of largestFirst) {
    const [best] = (document.pieces.length < LEAST_PASSAGES ? [] : likelyContainers(shared, size))
      .map((container) => ({ container, share: containment(shinglesIn(document), shinglesIn(container)) }))
      .sort((a, b) => b.share - a.share);
    if (best && best.share >= LEAST_CONTAINMENT) {
      const { container, share } = best;
      if (!byContainer.has(container)) {
        const common = shared.filter(({ containers }) => containers.includes(container)).map(({ piece }) => piece);
        byContainer.set(container, { container, contained: [], firstShared: common.sort(inPathOrder)[0]! });
      }
      byContainer.get(container)!.contained.push({ document, share });
    } else {
      for (const { containers } of shared) {
        if (containers.length < MOST_CONTAINERS && containers.at(-1) !== document) containers.push(document);
      }
    }
  }
  return [...byContainer.values()];
});

/** The larger prompts that have at least half of a prompt's passages. */
function likelyContainers(shared: { piece: Piece; containers: Document[] }[], size: number): Document[] {
  const weights = new Map<Document, number>();
  for (const { piece, containers } of shared) {
    for (const container of containers) weights.set(container, (weights.get(container) ?? 0) + piece.tokens);
  }
  return [...weights]
    .filter(([, weight]) => weight >= size / 2)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_TRIED)
    .map(([container]) => container);
}

function tokensIn(pieces: Piece[]): number {
  return pieces.reduce((sum, piece) => sum + piece.tokens, 0);
}
