import type { Atom, Term } from "../model/condition.js";
import { applyMethod, applyOperator, readField, UNKNOWN } from "./operations.js";

/** Gives the value of the terms that it knows, and UNKNOWN for the others. */
export type Inputs = (term: Term) => unknown;

export function evaluateTerm(term: Term, inputs: Inputs): unknown {
  const given = inputs(term);
  if (given !== UNKNOWN) return given;
  const each = (terms: Term[]): unknown[] => terms.map((inner) => evaluateTerm(inner, inputs));
  switch (term.op) {
    case "constant":
      return term.value;
    case "regex":
      return new RegExp(term.source, term.flags);
    case "field":
      return readField(evaluateTerm(term.of, inputs), term.name);
    case "method":
      return applyMethod(evaluateTerm(term.of, inputs), term.name, each(term.args));
    case "operator":
      return applyOperator(term.name, each(term.args));
    default:
      return UNKNOWN;
  }
}

/** Whether an atom holds of its subject's value. */
export function holdsOf(atom: Atom, value: unknown): boolean | undefined {
  if (value === UNKNOWN) return undefined;
  if (atom.test === "truthy") return Boolean(value);
  if (atom.test === "equals") return value === atom.needle;
  return typeof value === "string" && value[atom.test](String(atom.needle));
}

export function evaluateAtom(atom: Atom, inputs: Inputs): boolean | undefined {
  return holdsOf(atom, evaluateTerm(atom.subject, inputs));
}
