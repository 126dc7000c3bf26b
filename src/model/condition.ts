export type Primitive = string | number | boolean | null | undefined;

/** A run-time value, as an expression over a function's inputs. */
export type Term =
  /** `origin` is set for state outside the function, and tells apart variables that only share a name. */
  | { op: "input"; name: string; origin?: string }
  | { op: "constant"; value?: Primitive }
  | { op: "regex"; source: string; flags: string }
  /** `version` tells apart reads of one field with a call between them that may have changed it. */
  | { op: "field"; of: Term; name: string; version?: number }
  | { op: "method"; of: Term; name: string; args: Term[] }
  | { op: "operator"; name: string; args: Term[] }
  /** A value that is not understood. Two of them are equal only if their serials are. */
  | { op: "unknown"; serial: number; label: string; args: Term[] };

export type Comparison = "includes" | "startsWith" | "endsWith" | "equals";

/** The smallest test: a comparison of a term with a constant, or the term's truthiness. */
export type Atom = { test: Comparison; subject: Term; needle?: Primitive } | { test: "truthy"; subject: Term };

/** A boolean function of atoms, as the index of a decision-diagram node. 0 is never and 1 is always. */
export type Condition = number;

/** Conditions as plain data. Node `n` is the triple (atom, if false, if true) at `3 * (n - 2)`. */
export interface ConditionTable {
  atoms: Atom[];
  nodes: number[];
}
