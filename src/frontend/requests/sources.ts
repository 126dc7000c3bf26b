import type { Role, SentRead } from "../../model/requests.js";
import { settle, withBorrowed, type Supply, type Surroundings } from "./supply.js";

/** A literal that flows into a request or a tool. It has no role if it is only handed to a prompt library. */
export interface SentText {
  path: string;
  start: number;
  role?: Role;
  /** It describes one parameter of a tool. */
  isNote?: boolean;
}

/** The texts and files that something is made of. Which prompts they belong to is for the inventory to say. */
export interface Sources {
  texts: SentText[];
  reads: SentRead[];
}

export function sourcesOf(around: Surroundings, own: readonly Supply[]): Sources {
  settle(around);
  const supplies = withBorrowed(own);
  const texts = supplies
    .flatMap((supply) => supply.texts)
    .map(({ at, role }) => ({ path: at.graph.path, start: at.node.start, role }));
  const reads = supplies
    .flatMap((supply) => supply.reads)
    .map((read) => ({ ...read, places: read.places.map((at) => around.dispatch.program.spanOf(at)) }));
  return { texts, reads };
}
