import fc from "fast-check";
import type { Diagram } from "../../src/logic/diagram.js";
import type { Comparison, Condition, Term } from "../../src/model/condition.js";

export type Test = { input: "id" | "mode"; fold?: string; test: Comparison | "truthy"; needle: string };
export type Formula = Test | { not: Formula } | { all: Formula[] } | { any: Formula[] };

/** Every string of up to `length` letters. */
export function stringsOver(alphabet: string, length: number): string[] {
  if (length === 0) return [""];
  return ["", ...stringsOver(alphabet, length - 1).flatMap((tail) => [...alphabet].map((head) => head + tail))];
}

const test = fc.record<Test>({
  input: fc.constantFrom("id", "id", "id", "id", "mode"),
  fold: fc.constantFrom(undefined, undefined, "toLowerCase", "toUpperCase"),
  test: fc.constantFrom("includes", "includes", "startsWith", "endsWith", "equals", "truthy"),
  needle: fc.constantFrom(...stringsOver("aAb-", 2).slice(1), "a", "a", "b", "A", "-"),
});

function formulaOf(depth: number): fc.Arbitrary<Formula> {
  if (depth === 0) return test;
  const inner = formulaOf(depth - 1);
  const several = fc.array(inner, { minLength: 2, maxLength: 3 });
  return fc.oneof(test, fc.record({ not: inner }), fc.record({ all: several }), fc.record({ any: several }));
}

export const formula = formulaOf(2);

export function conditionOf(diagram: Diagram, formula: Formula): Condition {
  if ("not" in formula) return diagram.not(conditionOf(diagram, formula.not));
  if ("all" in formula) return diagram.all(formula.all.map((part) => conditionOf(diagram, part)));
  if ("any" in formula) return diagram.any(formula.any.map((part) => conditionOf(diagram, part)));
  const { input, fold, test, needle } = formula;
  const base: Term = { op: "input", name: input };
  const subject: Term = fold ? { op: "method", of: base, name: fold, args: [] } : base;
  const atom = diagram.indexOf(test === "truthy" ? { test, subject } : { test, subject, needle });
  return diagram.literal({ atom, holds: true });
}

export function sourceOf(formula: Formula): string {
  if ("not" in formula) return `!(${sourceOf(formula.not)})`;
  if ("all" in formula) return `(${formula.all.map(sourceOf).join(" && ")})`;
  if ("any" in formula) return `(${formula.any.map(sourceOf).join(" || ")})`;
  const { input, fold, test, needle } = formula;
  const subject = fold ? `${input}.${fold}()` : input;
  if (test === "truthy") return subject;
  return test === "equals" ? `${subject} === "${needle}"` : `${subject}.${test}("${needle}")`;
}

export const compile = (source: string) =>
  new Function("id", "mode", `return Boolean(${source})`) as (id: unknown, mode: unknown) => boolean;

export const INPUTS = stringsOver("aAb-", 4).flatMap((id) => stringsOver("aAb-", 2).map((mode) => [id, mode] as const));
