import fc from "fast-check";
import { expect, it } from "vitest";
import { PhrasedDiagram } from "../../src/logic/phrased-diagram.js";
import { printCubes, Printer } from "../../src/logic/print.js";
import { compile, conditionOf, formula, INPUTS, sourceOf } from "./conditions.js";

const SAMPLE = INPUTS.filter((_, at) => at % 11 === 0);

function expectSame(printed: string, source: string, context = "true") {
  const [said, meant, known] = [printed.replace("always", "true").replace("never", "false"), source, context].map(
    compile,
  );
  expect(
    SAMPLE.find((input) => known!(...input) && said!(...input) !== meant!(...input)),
    printed,
  ).toBeUndefined();
}

it("prints what the condition means wherever the context holds", () => {
  const check = fc.property(formula, formula, (wanted, context) => {
    const diagram = new PhrasedDiagram();
    const [known, condition] = [conditionOf(diagram, context), conditionOf(diagram, wanted)];
    const printer = new Printer(diagram);
    expectSame(printer.print(condition), sourceOf(wanted));
    expectSame(printer.print(condition, known), sourceOf(wanted), sourceOf(context));
    expectSame(printer.cases(condition, known).join(" || "), sourceOf(wanted), sourceOf(context));
    const cubes = printCubes(diagram, condition);
    if (condition > 1 && !cubes.includes("…")) expectSame(cubes, sourceOf(wanted));
  });
  fc.assert(check, { seed: 1, numRuns: 400, includeErrorInReport: true });
});

it("leaves out what the rest of a condition settles", () => {
  const diagram = new PhrasedDiagram();
  const is = (needle: string) => ({ input: "mode", test: "equals", needle }) as const;
  expect(new Printer(diagram).print(conditionOf(diagram, { all: [{ not: is("a") }, is("b")] }))).toBe('mode === "b"');
});
