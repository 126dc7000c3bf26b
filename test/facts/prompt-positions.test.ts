import { expect, it } from "vitest";
import type { Facts } from "../../src/facts/facts.js";
import { spanInPrompt } from "../../src/facts/prompt-positions.js";
import type { Prompt } from "../../src/model/prompt.js";
import { memorySnapshot } from "../../src/snapshot/memory.js";

/** The line, the column and the source text of the last `wanted` in a prompt. */
function locate(source: string, text: string, sourceLines: number[] | undefined, wanted: string) {
  const span = { path: "p", line: 1, column: 1, endLine: 1, endColumn: 1 };
  const prompt: Prompt = {
    id: "p",
    kind: sourceLines ? "constant" : "file",
    span,
    status: "live",
    text,
    sourceLines,
    loaders: [],
  };
  const facts = { snapshot: memorySnapshot({ p: source }) } as Facts;
  const { line, column, endColumn } = spanInPrompt(facts, prompt, text.lastIndexOf(wanted), wanted.length);
  return [line, column, source.split("\n")[line - 1]!.slice(column - 1, endColumn - 1)];
}

it("counts lines and columns in a file, and stops at the end of the line", () => {
  expect(locate("a\n  b c\nd", "a\n  b c\nd", undefined, "c\nd")).toEqual([2, 5, "c"]);
});

it("finds the right one of two equal words in a string with escaped line breaks", () => {
  expect(locate('const A = "go\\ngo";', "go\ngo", [1, 1], "go")).toEqual([1, 16, "go"]);
});

it("is not misled by the same word in the code before the string", () => {
  expect(locate('const acme = "Be acme";', "Be acme", [1], "acme")).toEqual([1, 18, "acme"]);
});

it("follows a line of text over concatenated source lines", () => {
  expect(locate('const A = "one " +\n  "two";', "one two", [1], "two")).toEqual([2, 4, "two"]);
});

it("marks the start of text that the source spells differently", () => {
  expect(locate("const A = `Greet ${user} now`;", "Greet ‹user› now", [1], "Greet ‹user› now")).toEqual([
    1,
    12,
    "Greet ",
  ]);
});

it("falls back to the whole line", () => {
  expect(locate('  x("\\u0041")', "A", [1], "A")).toEqual([1, 3, 'x("\\u0041")']);
});
