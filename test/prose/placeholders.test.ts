import { expect, it } from "vitest";
import { findSlots, syntaxOf } from "../../src/prose/placeholders.js";

it("finds each syntax with its name and offset", () => {
  const slots = findSlots("${a} {{{b}}} {{ c.d }} {e} $FOO");
  expect(slots.map(({ syntax, name, index }) => [syntax, name, index])).toEqual([
    ["dollar-brace", "a", 0],
    ["triple-brace", "b", 5],
    ["double-brace", "c.d", 13],
    ["brace", "e", 23],
    ["dollar", "FOO", 27],
  ]);
});

it.each([
  '{"name": "x"}',
  "{ name }",
  "{name: 1}",
  "{a, b}",
  "import {name} from 'x'",
  "\\frac{a}",
  "${{ github.sha }}",
  "{{#if a}}{{else}}{{/if}}",
  "costs $5 or US$X",
  "$ref",
])("sees no slot in %s", (text) => expect(findSlots(text)).toEqual([]));

it("knows which slots are in code", () => {
  const text = "{a} `{b}` ``x ` {c}`` ` {d}\n````md\n```\n{e}\n```\n````\n{f}\n  ~~~\n{g}";
  const inCode = findSlots(text).filter((slot) => slot.inCode);
  expect(inCode.map(({ name }) => name)).toEqual(["b", "c", "e", "g"]);
});

it("gives the syntax only of a needle that is one whole slot", () => {
  expect(["{{a}}", "$ARGS", "x {a}", "{a}{b}", ""].map(syntaxOf)).toEqual([
    "double-brace",
    "dollar",
    undefined,
    undefined,
    undefined,
  ]);
});
