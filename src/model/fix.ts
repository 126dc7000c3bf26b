import type { Span } from "./span.js";

/** Text to put in the place of a span. Its line ends are `\n`, whatever the file's are. */
export interface Edit extends Span {
  text: string;
}

/** One way to mend a finding. Its edits do not overlap, and are applied all together or not at all. */
export interface Fix {
  title: string;
  /** It cannot change which model gets which text, so `--fix` applies it. Editors offer the others too. */
  safe: boolean;
  edits: Edit[];
}
