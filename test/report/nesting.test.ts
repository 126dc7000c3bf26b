import fc from "fast-check";
import { expect, it } from "vitest";
import type { Segment } from "../../src/model/results.js";
import { nestByClauses, type Nested } from "../../src/report/nesting.js";
import { segment, times } from "./samples.js";

/** The nesting as a program that emits each segment's index. */
function programFor(clauseLists: string[][]) {
  const print = (nodes: Nested<Segment>[]): string =>
    nodes
      .map((node) =>
        "segment" in node
          ? `emit(${node.segment.line});`
          : `${node.keyword}${node.condition && ` (${node.condition})`} { ${print(node.children)} }`,
      )
      .join(" ");
  return print(nestByClauses(clauseLists.map((clauses, index) => segment(index, "text", clauses))));
}

it.each([
  [[["a"], ["!a", "b"], ["!a", "!b"]], "if (a) { emit(0); } else if (b) { emit(1); } else { emit(2); }"],
  [[['m === "x y"'], ['m !== "x y"']], 'if (m === "x y") { emit(0); } else { emit(1); }'],
  [[["a || b"], ["!a", "!b", "c"]], "if (a || b) { emit(0); } else if (c) { emit(1); }"],
  [[["a", "b"], ["!a || !b"]], "if (a && b) { emit(0); } else { emit(1); }"],
  [[["(a || b)"], ["!a", "!b"]], "if (a || b) { emit(0); } else { emit(1); }"],
  [[["a"], [], ["!a"]], "if (a) { emit(0); } emit(1); if (!a) { emit(2); }"],
  [[["a || b"], ["!a"]], "if (a || b) { emit(0); } if (!a) { emit(1); }"],
])("nests %j", (clauseLists, program) => {
  expect(programFor(clauseLists)).toBe(program);
});

it("never changes when a segment is emitted", () => {
  const clause = fc.constantFrom(
    "a",
    "!a",
    "b",
    "!b",
    "a || b",
    "!a || !b",
    "!(a && b)",
    "a && b",
    "c === 1",
    "c !== 1",
    "c < 1",
    "c >= 1",
    "a ? b : c",
    "(a || b)",
    "(a) || (c)",
  );
  const property = fc.property(fc.array(fc.array(clause, { maxLength: 3 }), { maxLength: 6 }), (clauseLists) => {
    const nested = programFor(clauseLists);
    const flat = clauseLists.map(
      (clauses, index) => `if (${["true", ...clauses].map((c) => `(${c})`).join(" && ")}) emit(${index});`,
    );
    const [ours, wanted] = [nested, flat.join("")].map((program) => {
      const run = new Function("emit", "a", "b", "c", program);
      return times(8, (bits) => {
        const emitted: number[] = [];
        run((index: number) => emitted.push(index), bits & 1, bits & 2, bits >> 2);
        return emitted;
      });
    });
    expect(ours).toEqual(wanted);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it("nests a chain of a thousand arms", () => {
  const arms = times(1000, (arm) => [...times(arm, (earlier) => `!t${earlier}`), `t${arm}`]);
  expect(programFor(arms)).toMatch(/^if \(t0\) \{ emit\(0\); \} else if \(t1\) .* emit\(999\)/);
});
