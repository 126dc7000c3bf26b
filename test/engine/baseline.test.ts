import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatBaseline, parseBaseline } from "../../src/engine/findings/baseline.js";
import { check, PromptwireError, type CheckOptions } from "../../src/index.js";
import { agent, loading, places } from "../support/agent.js";
import { Sandbox, type Files } from "../support/sandbox.js";
import { todoRule } from "../support/todo-rule.js";

function project(files: Files = {}) {
  const box = new Sandbox({ ...agent(loading("base"), "base", "old"), ...files });
  const baseline = box.path("baseline.json");
  const run = (options?: CheckOptions) =>
    check({ root: box.root, cache: false, plugins: [todoRule], baseline, ...options });
  return { box, run, read: () => readFileSync(baseline, "utf8") };
}
const trace = (path: string) => ({ path, rule: "todo", identity: "0123456789abcdef" });

describe("a baseline", () => {
  it("hides what it records, wherever that moves, and shows what is new", async () => {
    const { box, run } = project({ "a.md": "TODO one" });
    expect(await run({ updateBaseline: true })).toMatchObject({ findings: [], summary: { hidden: 2 } });
    box.remove("a.md");
    box.write({ "b.md": "\nTODO one\nTODO two" });
    const { findings, summary } = await run();
    expect([places(findings), summary.hidden]).toEqual([["b.md:3"], 2]);
  });

  it("drops what is gone, but keeps what an update did not look for", async () => {
    const { box, run, read } = project({ "a/a.md": "TODO one", "b/b.md": "TODO two" });
    const paths = () => parseBaseline(read(), "").map(({ path }) => path);
    await run({ updateBaseline: true });
    box.write({ "a/a.md": "", "b/b.md": "", "c.md": "TODO three" });
    await run({ updateBaseline: true, paths: ["a"] });
    expect(paths()).toEqual(["b/b.md", "src/prompts/old.txt"]);
    await run({ updateBaseline: true, rules: ["todo"] });
    expect(paths()).toEqual(["c.md", "src/prompts/old.txt"]);
  });

  it("is read as Windows editors save it", async () => {
    const { box, run, read } = project();
    await run({ updateBaseline: true });
    const text = `\ufeff${read().replaceAll("\n", "\r\n")}`;
    for (const encoding of ["utf8", "utf16le"] as const) {
      box.write({ "baseline.json": Buffer.from(text, encoding) });
      expect((await run()).findings).toEqual([]);
    }
  });

  it.each([
    ['{ "version": 2, "entries": {} }', /newer.*Upgrade/],
    ['{ "version": 1, "findings": [', /damaged.*not JSON/],
    ['{ "version": 1, "findings": [{ "path": "a" }] }', /finding 1/],
    ['{ "version": 1, "findings": [], "summary": {} }', /damaged/],
    ['{ "name": "some-package" }', /damaged/],
    ["{\n<<<<<<< ours\n=======\n>>>>>>> theirs\n}", /conflict markers/],
  ])("%j is refused and left untouched", async (text, error) => {
    const { run, read } = project({ "baseline.json": text });
    await expect(run()).rejects.toThrow(error);
    await expect(run({ updateBaseline: true })).rejects.toThrow(error);
    expect(read()).toBe(text);
  });

  it("must exist unless it is being written", () => expect(project().run()).rejects.toThrow(/--update-baseline/));

  it("merges in git when two branches change different findings, the last among them", () => {
    const text = (paths: string) => formatBaseline([...paths].map(trace));
    const box = new Sandbox({ base: text("bcde"), ours: text("abde"), theirs: text("bcd") });
    const merged = spawnSync("git", ["merge-file", "-p", "ours", "base", "theirs"], {
      cwd: box.root,
      encoding: "utf8",
    });
    expect(merged.stdout).toBe(text("abd"));
  });

  it("gives back what was written, in any order", () => {
    const holds = fc.property(fc.array(fc.string({ unit: "binary" })), (paths) => {
      const text = formatBaseline(paths.map(trace));
      expect(formatBaseline(paths.toReversed().map(trace))).toBe(text);
      expect(
        parseBaseline(text, "")
          .map(({ path }) => path)
          .sort(),
      ).toEqual(paths.toSorted());
    });
    fc.assert(holds, { seed: 1 });
  });

  it("is read or refused, never a crash, however it is mangled", () => {
    const text = formatBaseline([trace("a"), { ...trace("b"), anchor: "fedcba9876543210" }]);
    const cut = fc.tuple(fc.nat(text.length), fc.nat(20), fc.string({ maxLength: 3 }));
    const mangled = fc.oneof(
      cut.map(([at, length, put]) => text.slice(0, at) + put + text.slice(at + length)),
      fc.json(),
      fc.array(fc.jsonValue()).map((findings) => JSON.stringify({ version: 1, findings })),
    );
    const holds = fc.property(mangled, (input) => {
      try {
        for (const { identity } of parseBaseline(input, "b.json")) expect(identity).toMatch(/^[0-9a-f]{16}$/);
      } catch (error) {
        expect(error).toBeInstanceOf(PromptwireError);
      }
    });
    fc.assert(holds, { seed: 1, numRuns: 1000 });
  });
});
