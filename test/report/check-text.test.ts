import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Finding } from "../../src/model/results.js";
import { checkText } from "../../src/report/text/check.js";
import { widthOf } from "../../src/report/text/layout.js";
import { checkOf, finding, linesOf, plain, span, times } from "./samples.js";

const render = (findings: Finding[], files: Record<string, string> = {}, options = plain) =>
  checkText(checkOf(findings), linesOf(files), options);

/** The source row and the row of marks under it, without the gutter. */
function frameOf(source: string, needle: string) {
  const column = source.indexOf(needle) + 1;
  const text = render([finding(span("src/a.ts", 1, column, column + needle.length))], { "src/a.ts": source });
  return text
    .split("\n")
    .slice(3, 5)
    .map((row) => row.slice(5));
}

describe("code frames", () => {
  it("labels the span and its related locations, in this file and in others", () => {
    const files = {
      "src/a.ts": 'function pick(id) {\n  if (has("gpt")) return A;\n  if (has("gpt-5")) return B;',
      "src/b.txt": "You are B.",
    };
    const shadowed = finding({
      ...span("src/a.ts", 3, 7, 19),
      rule: "shadowed-route",
      severity: "error",
      message: "no model can reach b.txt",
      label: "never true here",
      related: [
        { ...span("src/a.ts", 2, 7, 17), message: "matches first" },
        { ...span("src/b.txt", 1, 1, 11), message: "the prompt" },
      ],
      example: '"gpt-5" gets a.txt',
      details: ["2 known ids are affected"],
      help: "swap the lines",
    });
    expect(render([shadowed], files)).toBe(`error[shadowed-route]: no model can reach b.txt
  --> src/a.ts:3:7
   |
 2 |   if (has("gpt")) return A;
   |       ---------- matches first
 3 |   if (has("gpt-5")) return B;
   |       ^^^^^^^^^^^^ never true here
   |
  --> src/b.txt:1:1
   |
 1 | You are B.
   | ---------- the prompt
   |
   = example: "gpt-5" gets a.txt
   = 2 known ids are affected
   = help: swap the lines

1 error.
Analysed 2 prompts, 1 router and 0 builders in 1,200 files; 1 of 1 request resolved; no gaps remain.
`);
  });

  it("lines marks up after tabs, wide characters, combining marks and escapes", () => {
    expect(frameOf("\tf(\tx)", "x")).toEqual(["    f(    x)", "          ^"]);
    expect(frameOf("你好😀 e\u0301 世界!", "世界")).toEqual(["你好😀 e\u0301 世界!", "         ^^^^"]);
    expect(frameOf("a\u001b x", "x")).toEqual(["a\\u001b x", "        ^"]);
  });

  it("marks the whole line for a span that points at its indentation", () => {
    expect(frameOf("  call(x)", " ")).toEqual(["  call(x)", "  ^^^^^^^"]);
  });

  it("drops deep indentation", () => {
    expect(frameOf(`${" ".repeat(40)}call(x)`, "x")).toEqual(["call(x)", "     ^"]);
  });

  it("clips a very long line around the span", () => {
    const [source, marks] = frameOf(`${"a".repeat(500_000)}NEEDLE${"b".repeat(500_000)}`, "NEEDLE");
    expect(source).toMatch(/^…a+NEEDLEb+…$/);
    expect(marks).toBe(`${" ".repeat(source!.indexOf("NEEDLE"))}^^^^^^`);
  });

  it("keeps any span in view, marked, and within the width", () => {
    const text = fc.string({
      unit: fc.constantFrom("a", " ", "\t", "世", "😀", "\u0007"),
      maxLength: 300,
      size: "max",
    });
    const property = fc.property(text, text, (before, after) => {
      const [source, marks] = frameOf(`${before}NEEDLE${after}`, "NEEDLE");
      expect(widthOf(source!) + 5).toBeLessThanOrEqual(plain.width);
      expect(marks).toBe(`${" ".repeat(widthOf(source!.slice(0, source!.indexOf("NEEDLE"))))}^^^^^^`);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("shows the ends of a long span, with the label on the last line", () => {
    const source = ["if (a ||", ...times(8, () => "  b ||"), "  c) go();"].join("\n");
    const text = render([finding({ ...span("src/a.ts", 1, 5, 4, 10), label: "all of it" })], { "src/a.ts": source });
    expect(text).toContain(
      " 1 | if (a ||\n   |     ^^^^\n 2 |   b ||\n   |   ^^^^\n10 |   c) go();\n   |   ^ all of it\n",
    );
  });

  it("prints a line once for two spans on it", () => {
    const both = finding({
      ...span("src/a.ts", 1, 6, 7),
      related: [{ ...span("src/a.ts", 1, 1, 2), message: "first" }],
    });
    expect(render([both], { "src/a.ts": "a || b" })).toContain(" 1 | a || b\n   | - first\n   |      ^\n");
  });

  it("gives the place alone when the file cannot be read", () => {
    expect(render([finding({ label: "here" })])).toContain("wrong\n  --> src/a.ts:1:1  here\n\n");
  });
});

describe("folding", () => {
  const caused = (line: number, fields: Partial<Finding> = {}) =>
    finding({ ...span("src/a.ts", line), message: `arm ${line} is dead`, cause: "line 1 takes all", ...fields });

  it("lists the findings of one rule and cause under the first", () => {
    const text = render([caused(2), caused(3), caused(4)]);
    expect(text.match(/^warning\[/gm)).toHaveLength(1);
    expect(text).toMatch(
      /2 more with the same cause: line 1 takes all\n +src\/a.ts:3 {2}arm 3 is dead\n +src\/a.ts:4 /,
    );
    expect(text).toContain("3 warnings.");
  });

  it("keeps apart other rules, other causes, other severities and findings without a cause", () => {
    const others = [
      { rule: "other" },
      { cause: "other" },
      { severity: "error" },
      { cause: undefined },
      { cause: undefined },
    ] as const;
    expect(render([caused(1), ...others.map((fields) => caused(2, fields))]).match(/^\w+\[/gm)).toHaveLength(6);
  });

  it("folds nothing when verbose", () => {
    expect(render([caused(2), caused(3)], {}, { ...plain, verbose: true }).match(/^warning\[/gm)).toHaveLength(2);
  });
});

describe("notes", () => {
  it("come last, in brief, with their evidence", () => {
    const note = finding({
      severity: "note",
      details: ["always → never"],
      related: [{ ...span("b.txt", 4), message: "copy" }],
    });
    const text = render([note, finding({ severity: "error" })], { "src/a.ts": "source" });
    expect(text).toMatch(
      /^error\[[^]*\nnote\[some-rule\]: something is wrong\n {2}--> src\/a.ts:1, also b.txt:4\n +always → never\n\n/,
    );
  });

  it("are cut short when there are many, but still counted", () => {
    const text = render(times(50, () => finding({ severity: "note" })));
    expect(text).toContain("38 more some-rule notes; --verbose");
    expect(text).toContain("50 notes.");
  });
});

it("ends even a clean run with what was analysed, hidden and left as gaps", () => {
  expect(checkText(checkOf([], { gaps: 3, hidden: 2 }), linesOf({}), plain)).toMatch(
    /^No findings \(2 hidden\)\.\nAnalysed 2 prompts, .*; 3 gaps remain\./,
  );
});

it("changes nothing but colour when colour is on", () => {
  const findings = [finding({ help: "do this" }), finding({ severity: "note" })];
  const coloured = render(findings, { "src/a.ts": "source" }, { ...plain, colour: true });
  expect(coloured).toContain("\u001b[");
  expect(stripVTControlCharacters(coloured)).toBe(render(findings, { "src/a.ts": "source" }));
});

it.each([
  [{ requests: 3, resolved: 2 }, "2 of 3 requests resolved."],
  [{ requests: 0, resolved: 0 }, "no request to a model found."],
])("does not say that no gaps remain with %j", (summary, ending) => {
  expect(checkText(checkOf([], summary), linesOf({}), plain).split("; ").at(-1)).toBe(`${ending}\n`);
});
