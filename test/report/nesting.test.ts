import fc from "fast-check";
import { expect, it } from "vitest";
import type { Segment } from "../../src/model/results.js";
import { nestByClauses, type Nested } from "../../src/report/nesting.js";
import { explainer } from "../evaluator/support.js";
import { segment, times } from "./samples.js";

/** The nesting as a program. */
const print = (nodes: Nested<Segment>[], emit: (segment: Segment) => string): string =>
  nodes
    .map((node) =>
      "segment" in node
        ? emit(node.segment)
        : `${node.keyword}${node.condition && ` (${node.condition})`} { ${print(node.children, emit)} }`,
    )
    .join(" ");

const programFor = (clauseLists: string[][]) =>
  print(
    nestByClauses(clauseLists.map((clauses, index) => segment(index, "text", clauses))),
    ({ line }) => `emit(${line});`,
  );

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
  const test = fc.constantFrom(
    ..."a;!a;b;!b;a || b;!a || !b;a && b;c === 1;c !== 1;a && (b || c);!(a && c)".split(";"),
  );
  const arms = fc.array(fc.tuple(fc.constantFrom("if", "else if", "else if", "nested"), test), {
    minLength: 1,
    maxLength: 5,
  });
  const property = fc.property(arms, (steps) => {
    const statements = steps.map(([kind, condition], index) => {
      const add = `{ lines.push("Line ${index} of the text."); }`;
      if (kind === "nested") return `if (${condition}) { if (b) ${add} }`;
      return `${index > 0 ? kind : "if"} (${condition}) ${add}`;
    });
    const body = `const lines = [];\n${statements.join("\n")}\nreturn lines.join("\\n");`;
    const { segments } = explainer({ "src/main.ts": `export function build(a, b, c) { ${body} }` })("build");
    const nested = print(nestByClauses(segments), ({ text }) => `lines.push("${text}");`);
    const [ours, wanted] = [`const lines = []; ${nested} return lines.join("\\n");`, body].map((program) =>
      times(8, (bits) => new Function("a", "b", "c", program)(bits & 1, bits & 2, bits >> 2)),
    );
    expect(ours).toEqual(wanted);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

it("nests a chain of a thousand arms", () => {
  const arms = times(1000, (arm) => [...times(arm, (earlier) => `!t${earlier}`), `t${arm}`]);
  expect(programFor(arms)).toMatch(/^if \(t0\) \{ emit\(0\); \} else if \(t1\) .* emit\(999\)/);
});
