// The nodes that @handlebars/parser gives. Its own declarations do not resolve from an ES module.

export interface Position {
  line: number;
  column: number;
}

export interface Node {
  type: string;
  loc: { start: Position; end: Position };
}

export interface Program extends Node {
  body: Node[];
  blockParams?: string[];
}

export interface Content extends Node {
  value: string;
}

export interface Path extends Node {
  /** It starts with `@`. */
  data: boolean;
  /** How many `../` it starts with. */
  depth: number;
  parts: (string | Node)[];
  original: string;
}

interface Arguments extends Node {
  params: Node[];
  hash?: { pairs: { key: string; value: Node }[] };
}

/** A tag, a block or an expression in parentheses. */
export interface Call extends Arguments {
  path: Node & { original?: string };
  escaped?: boolean;
  program?: Program;
  inverse?: Program;
}

export interface Partial extends Arguments {
  name: Node & { original?: string };
}
