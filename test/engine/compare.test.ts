import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareFindings } from "../../src/engine/findings/compare.js";
import { hashOf, numberTwins } from "../../src/engine/findings/fingerprint.js";
import { findingOf } from "../../src/engine/findings/reports.js";
import { memorySnapshot } from "../../src/snapshot/memory.js";
import { uniqueProse } from "../support/agent.js";

/** A finding written as "path identity" or "path identity anchor". */
function traced(words: string, line = 5) {
  const [path = "", identity = "", anchor] = words.split(" ");
  const span = { path, line, column: 1, endLine: line, endColumn: 2 };
  return findingOf("rule", "warning", { span, message: words, identity: [identity], anchor });
}
const tree = (...paths: string[]) => memorySnapshot(Object.fromEntries(paths.map((path) => [path, uniqueProse(path)])));

async function compare(before: string[], after: string[], later = tree("a", "b", "c"), earlier = tree("a", "b", "c")) {
  const [old, fresh] = [before.map((words) => traced(words)), after.map((words) => traced(words, 9))];
  const { introduced, fixed } = await compareFindings(old, fresh, later, earlier);
  return [
    ...introduced.map(({ finding }) => `+${finding.message}`),
    ...fixed.map(({ finding }) => `-${finding.message}`),
  ];
}

describe("fingerprints", () => {
  it("are the same as in every earlier release", () => {
    expect(hashOf("shadowed-route", ["pick", 'id.includes("gpt-5")'])).toBe("5a68649c53ef5485");
    expect(hashOf("todo", ["naïve 提示"])).toBe("27f745aa1a3f10d4");
  });

  it("ignore layout, but not the rule or where the parts divide", () => {
    expect(hashOf("a", [" x\n\t y "])).toBe(hashOf("a", ["x y"]));
    expect(new Set([hashOf("a", ["x y"]), hashOf("b", ["x y"]), hashOf("a", ["x", "y"])]).size).toBe(3);
  });

  it("are unique, and none is new after a fix", () => {
    const fingerprints = (list: string[]) =>
      numberTwins(list.map((w) => traced(w))).map((it) => it.finding.fingerprint);
    const findings = fc.array(fc.constantFrom("a x", "b x", "a y", "c x"), { minLength: 1 });
    const holds = fc.property(findings, fc.nat(), (all, at) => {
      expect(new Set(fingerprints(all)).size).toBe(all.length);
      expect(fingerprints(all)).toEqual(expect.arrayContaining(fingerprints(all.toSpliced(at % all.length, 1))));
    });
    fc.assert(holds, { seed: 1 });
  });
});

describe("comparing findings", () => {
  it.each([
    ["moved lines", ["a x"], ["a x"], []],
    ["one replacing another", ["a x"], ["a y"], ["+a y", "-a x"]],
    ["the first of two equal ones fixed", ["a x", "b x"], ["b x"], ["-a x"]],
    ["an equal one added in an earlier file", ["b x"], ["a x", "b x"], ["+a x"]],
    ["an equal one added in the same file", ["a x one"], ["a x two", "a x one"], ["+a x two"]],
    ["one of two equal ones replaced", ["a x", "b x"], ["b x", "c x"], ["+c x", "-a x"]],
    ["an edit under the same anchor", ["a x name"], ["a y name"], []],
    ["the same anchor in another file", ["a x name"], ["b y name"], ["+b y name", "-a x name"]],
    ["code moved to another file", ["a x"], ["b x"], []],
  ])("%s", async (_, before, after, changes) => expect(await compare(before, after)).toEqual(changes));

  it("sees one whole file take the place of an equal one", async () => {
    const { introduced } = await compareFindings([traced("a x", 1)], [traced("b x", 1)], tree("a", "b"));
    expect(introduced).toHaveLength(1);
  });

  it("follows a rename, also with an edit, but not an unrelated new file", async () => {
    expect(await compare(["a x", "b x"], ["c x", "d x"], tree("c", "d"), tree("a", "b"))).toEqual([]);
    const edited = memorySnapshot({ d: `${uniqueProse("a")} Be brief.` });
    expect(await compare(["a x file"], ["d y file"], edited)).toEqual([]);
    expect(await compare(["a x file"], ["d y file"], tree("d"))).toEqual(["+d y file", "-a x file"]);
  });

  it("follows a move by the file's name when the earlier tree is not at hand", async () => {
    const { introduced } = await compareFindings([traced("old/a x file")], [traced("new/a y file")], tree("new/a"));
    expect(introduced).toEqual([]);
  });
});
