import type { Span } from "./span.js";

/** System text that is built for a request and left out of it. */
export interface Omission {
  /**
   * `message`: only later messages of a list are sent. `field`: the field that carries it is never read.
   * `arm`: one of several arms that build the same request lacks it.
   */
  kind: "message" | "field" | "arm";
  /** The code that leaves it out. */
  span: Span;
  /** What is sent instead, the value whose field is not read, or the label of the arm. */
  source: string;
  /** The system text, as the code names it. */
  name: string;
  /** Where it is built, or the arms that have it. */
  built: Span[];
  /** The function that leaves it out. */
  within: string;
  /** The call that takes the rest, if nothing but its callee can show that it sends. */
  wrapper?: Span;
}
