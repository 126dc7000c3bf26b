/** A stretch of a file. The path is relative to the root; lines and columns start at 1; the end is exclusive. */
export interface Span {
  path: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** A place with a few words on its part in a finding. */
export interface Remark {
  span: Span;
  message: string;
}

/** Something that could not be analysed. It may hide a finding and never creates one. */
export interface Gap {
  path: string;
  line: number;
  reason: string;
}
