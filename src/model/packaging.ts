import type { Span } from "./span.js";

/** A prompt file that a published package reads at run time, and that is not where the installed code looks. */
export interface UnpackagedPrompt {
  path: string;
  /** Where the code writes its path. */
  read: Span;
  /** The manifest's `files`, or else its first line. */
  manifest: Span;
  /** `left-out`: the code looks for it where it lies, and npm does not pack that. `not-copied`: it looks beside the built code. */
  cause: "left-out" | "not-copied";
}
