import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ensureCheckout } from "../../scripts/corpus/checkout.mjs";
import { recordOf, regressions } from "../../scripts/corpus/record.mjs";
import { Sandbox } from "../support/sandbox.js";

const record = (lines: number[], counts = {}) =>
  recordOf({
    findings: lines.map((line) => ({ severity: "warning", rule: "r", path: "a.ts", line, message: "quoted text" })),
    summary: { prompts: 5, routers: 2, builders: 3, gaps: 1, ...counts },
  });

it.each([
  [record([1, 1], { prompts: 6, gaps: 0 }), []],
  [record([1, 1, 2]), ["new   warning r a.ts:2"]],
  [record([1]), ["lost  warning r a.ts:1"]],
  [record([1, 1], { routers: 1, gaps: 2 }), ["fewer routers: 2 -> 1", "more  gaps: 1 -> 2"]],
])("a run fails for a new finding, a lost one or less coverage (%#)", (current, expected) => {
  expect(regressions(record([1, 1]), current)).toEqual(expected);
});

it("clones the pinned commit, refuses a folder at another, and leaves nothing after a failure", () => {
  const origin = Sandbox.committed({ "a.txt": "pinned" });
  const commit = origin.git("rev-parse", "HEAD");
  const later = origin.commit({ "a.txt": "later" });
  const corpus = new Sandbox();
  ensureCheckout(corpus.path("one"), { git: origin.root, commit });
  expect(readFileSync(corpus.path("one/a.txt"), "utf8")).toBe("pinned");
  expect(() => ensureCheckout(corpus.path("one"), { git: origin.root, commit: later })).toThrow(/Remove it/);
  expect(() => ensureCheckout(corpus.path("two"), { git: origin.root, commit: "f".repeat(40) })).toThrow();
  expect(readdirSync(corpus.root)).toEqual(["one"]);
});
