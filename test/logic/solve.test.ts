import fc from "fast-check";
import { expect, it } from "vitest";
import { Diagram } from "../../src/logic/diagram.js";
import { isImpossible, solve } from "../../src/logic/solve.js";
import { execute, lettersIn, PROMPTS, deadTests, withPrompts } from "../evaluator/support.js";
import { factsOf } from "../support/rules.js";
import { compile, conditionOf, formula, INPUTS, sourceOf } from "./conditions.js";

it("agrees with brute force, and nearly always has an answer", () => {
  const counts = { impossible: 0, possible: 0, unknown: 0 };
  const check = fc.property(fc.array(formula, { minLength: 2, maxLength: 4 }), (all) => {
    const diagram = new Diagram();
    const condition = conditionOf(diagram, { all });
    const holds = compile(sourceOf({ all }));
    const answer = solve(diagram, condition);
    counts[answer.verdict] += 1;
    expect(isImpossible(diagram, condition)).toBe(answer.verdict === "impossible");
    if (answer.verdict === "impossible") expect(INPUTS.find(([id, mode]) => holds(id, mode))).toBeUndefined();
    if (answer.verdict === "possible")
      expect(holds(answer.witness.get("id") ?? "", answer.witness.get("mode") ?? "")).toBe(true);
  });
  fc.assert(check, { seed: 1, numRuns: 800 });
  expect(counts.impossible).toBeGreaterThan(100);
  expect(counts.unknown).toBeLessThan(50);
});

it("keeps conditions through export", () => {
  const check = fc.property(formula, formula, (first, second) => {
    const diagram = new Diagram();
    const [a, b] = [conditionOf(diagram, first), conditionOf(diagram, second)];
    const { table, renumber } = diagram.export([a, b]);
    const copy = new Diagram(JSON.parse(JSON.stringify(table)));
    expect(copy.implies(renumber(a), renumber(b))).toBe(diagram.implies(a, b));
    expect(solve(copy, renumber(a))).toEqual(solve(diagram, a));
  });
  fc.assert(check, { seed: 2, numRuns: 200 });
});

it("calls no arm of a router dead that a real run reaches", () => {
  let found = 0;
  const check = fc.property(fc.array(formula, { minLength: 3, maxLength: 5 }), (tests) => {
    const arms = tests.map((test, at) => `if (${sourceOf(test)}) return ${PROMPTS[at]};\n`);
    const files = withPrompts(`export function pick(id: string, mode: string) {\n${arms.join("")}return Z;\n}`);
    const { pick } = execute<{ pick(id: string, mode: string): string }>(files);
    for (const { test, source } of deadTests(factsOf(files))) {
      if (!test || source.includes("…")) continue;
      found += 1;
      const [passes, at] = [compile(source), test.span.line - 3];
      const earlier = PROMPTS.slice(0, at).map((name) => files[`src/prompts/${name}.txt`]);
      const escaped = INPUTS.find(([id, mode]) => passes(id, mode) && !earlier.includes(pick(id, mode)));
      expect(escaped && lettersIn(pick(...escaped)), source).toBeUndefined();
    }
  });
  fc.assert(check, { seed: 3, numRuns: 50, includeErrorInReport: true });
  expect(found).toBeGreaterThan(25);
});
