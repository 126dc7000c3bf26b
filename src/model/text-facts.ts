import type { Span } from "./span.js";

/** Something that an evaluation found out about a piece of text. */
export interface TextFact {
  span: Span;
}
