import type { Span } from "./span.js";

/** A suppression that hides nothing, and why. */
export interface IdleSuppression {
  span: Span;
  rule: string;
  reason: string;
  /** The path or glob of an entry in the configuration; absent for a comment. */
  pattern?: string;
  fault: "unused" | "no-reason" | "unknown-rule";
  /** Something in the files that it covers could not be analysed, so it may be needed after all. */
  coversGap?: boolean;
  /** For an unknown rule, the known one that is most like it. */
  nearestRule?: string;
}
