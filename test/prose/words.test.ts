import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { nearestNames } from "../../src/prose/nearest.js";
import { describeChanges, listSome, shortNames } from "../../src/prose/phrases.js";
import { countTokens, excerpt, flatten } from "../../src/prose/tokens.js";
import { changedWords, markWords } from "../../src/prose/word-diff.js";
import { paragraph, randomKey } from "../support/made-up.js";

describe("word diffs", () => {
  it("gives runs of changed words and ignores layout", () => {
    expect(changedWords("Always run\n  the tests now", "Never run the slow unit tests")).toEqual([
      { removed: "Always", added: "Never" },
      { removed: "", added: "slow unit" },
      { removed: "now", added: "" },
    ]);
  });

  it("reports an added line whole, though it begins like the next", () => {
    expect(changedWords("- Do read.\n- Do test.", "- Do read.\n- Do plan.\n- Do test.")).toEqual([
      { removed: "", added: "- Do plan." },
    ]);
  });

  it("compares Chinese by character", () => {
    expect(changedWords("你必须先读", "你应当先读")).toEqual([{ removed: "必须", added: "应当" }]);
  });

  it("masks a value that is a credential only in its context", () => {
    const [change] = changedWords(`password: ${randomKey(21)} ok`, `password: ${randomKey(40)} ok`);
    expect(change).toEqual({ removed: "*".repeat(21), added: "*".repeat(40) });
  });

  it("marks words so that both texts can be read back", () => {
    const texts = fc
      .array(fc.constantFrom("a", "b", "cd", " ", "\n"), { maxLength: 14 })
      .map((parts) => parts.join(""));
    const property = fc.property(texts, texts, (a, b) => {
      const without = (kind: string) => markWords(a, b).flatMap((run) => (run.kind === kind ? [] : run.text));
      expect(without("removed").join("")).toBe(b);
      expect(flatten(without("added").join(""))).toBe(flatten(a));
    });
    fc.assert(property, { seed: 2, numRuns: 1000 });
  });

  it("gives up on huge unrelated texts, and still finds one edit in a huge one", () => {
    const [a, b] = [paragraph(1, 100_000), paragraph(2, 100_000)];
    expect(markWords(a, b).map(({ kind }) => kind)).toEqual(["removed", "added"]);
    expect(changedWords(a, `${a} More.`)).toEqual([{ removed: "", added: "More." }]);
  });
});

describe("nearestNames", () => {
  it.each([
    ["rulse", ["rules", "ignore", "models"], ["rules"]],
    ["shadow-route", ["shadowed-route", "unexpected-route", "missing-prompt"], ["shadowed-route"]],
    ["plna.txt", ["src/prompt/plan.txt", "src/prompt/build.txt"], ["src/prompt/plan.txt"]],
    ["zebra", ["rules", "ignore"], []],
    ["a", [], []],
  ])("for %s", (wanted, candidates, nearest) => expect(nearestNames(wanted, candidates)).toEqual(nearest));
});

describe("phrases", () => {
  it("counts words, characters of unspaced scripts, and a run-time value as one", () => {
    expect(["Déjà vu, 2 times", "读文件 now", "use ‹a.b(c)› here", "--"].map(countTokens)).toEqual([4, 4, 3, 0]);
  });

  it("shortens texts, lists and ids", () => {
    expect(excerpt("one two\nthree four", 14)).toBe("one two three…");
    expect(listSome(["a", "b", "c", "d", "e"])).toBe("a, b, c and 2 more");
    const ids = ["x/a/SKILL.md", "x/b/SKILL.md", "src/p.ts#PLAN"];
    expect(ids.map(shortNames(ids))).toEqual(["a/SKILL.md", "b/SKILL.md", "PLAN"]);
  });

  it("leaves bullets out of a description that has words to show", () => {
    expect(describeChanges(changedWords("- run all tests", "run no tests"))).toBe('"all" → "no"');
  });
});
