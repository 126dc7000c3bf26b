import { describe, expect, it, vi } from "vitest";
import { checkWithSources, narrowsReport, pathFromTopLevel } from "../../src/engine/for-cli.js";
import * as api from "../../src/index.js";
import { agent, loading, places, routing, uniqueProse } from "../support/agent.js";
import { findingsOf } from "../support/rules.js";
import { builtInRules } from "../../rules/index.js";
import { Sandbox } from "../support/sandbox.js";

const { check, map, PromptwireError } = api;
const wired = () => Sandbox.committed(agent(loading("base", "plan"), "base", "plan", "old"));
const found = async ({ root }: Sandbox, options?: api.CheckOptions) =>
  (await check({ root, cache: false, ...options })).findings.map(({ path }) => path.replace(/^src\/prompts\//, ""));

describe("the library", () => {
  it("exports these names", () => {
    const names = ["PromptwireError", "check", "defineRule", "drift", "explain", "map", "render", "ruleTests"];
    expect(Object.keys(api)).toEqual(expect.arrayContaining(names));
  });

  it("gives plain JSON, prints nothing and changes nothing", async () => {
    const box = wired();
    const writers = [vi.spyOn(process.stdout, "write"), vi.spyOn(process.stderr, "write"), vi.spyOn(console, "log")];
    const result = await check({ root: box.root, cache: false });
    for (const writer of writers) expect(writer).not.toHaveBeenCalled();
    vi.restoreAllMocks();
    expect(result).toStrictEqual(JSON.parse(JSON.stringify(result)));
    expect(result).toMatchObject({ version: 1, summary: { prompts: 3, gaps: 0, files: 5, hidden: 0 } });
    expect(box.git("status", "--porcelain", "--ignored")).toBe("");
  });

  it.each<[object, RegExp]>([
    [{ root: "/no/such/folder" }, /does not exist/],
    [{ paths: ["src/absent.ts"] }, /src\/absent.ts does not exist/],
    [{ paths: [".."] }, /lies outside/],
    [{ rules: ["unreferenced-promt"] }, /Did you mean "unreferenced-prompt"/],
    [{ rule: ["x"] }, /Unknown option "rule"/],
    [{ paths: "src" }, /"paths" must be a list/],
    [{ since: "" }, /"since" must be a string/],
    [{ staged: true, rev: "HEAD" }, /only one of them/],
    [{ staged: true, since: "HEAD" }, /only one of them/],
    [{ updateBaseline: true }, /--baseline FILE/],
    [{ updateBaseline: true, baseline: "b.json", since: "HEAD" }, /Leave out --since/],
    [{ since: "nowhere" }, /Unknown ref/],
    [{ rev: "--all" }, /dash/],
  ])("rejects %j", async (options, message) => {
    const error = await found(wired(), options).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(PromptwireError);
    expect(String(error)).toMatch(message);
  });

  it("rejects a folder with no prompts", async () => {
    const { root } = new Sandbox({ "index.js": "console.log(1);" });
    await expect(check({ root, cache: false })).rejects.toThrow(/No prompts found/);
    await expect(map({ root, cache: false })).rejects.toThrow(/No prompts found/);
  });

  it("does not take its own saved reports for uses of a prompt", async () => {
    const box = wired();
    const options = { root: box.root, cache: false };
    const [report, overview] = [await check(options), await map(options)].map((it) => JSON.stringify(it, null, 2));
    box.write({ "report.json": report!, "map.json": overview! });
    expect(await found(box)).toEqual(["old.txt"]);
    box.write({ "prompts.json": JSON.stringify({ version: 1, prompts: [{ path: "src/prompts/old.txt" }] }) });
    expect(await found(box)).toEqual([]);
  });

  it.each(["promptwire.config.json", "package.json"])("does not take a suppression in %s for a use", async (file) => {
    const box = wired();
    const settings = { suppress: [{ rule: "unreferenced-prompt", path: "src/prompts/old.txt", reason: "soon" }] };
    const content = file === "package.json" ? { main: "src/main.ts", promptwire: settings } : settings;
    box.write({ [file]: JSON.stringify(content, null, 2) });
    expect(await check({ root: box.root, cache: false })).toMatchObject({ findings: [], summary: { hidden: 1 } });
  });

  it("runs a rule that is asked for by name even if it is off", async () => {
    const box = wired();
    box.write({ "promptwire.config.json": '{ "rules": { "unreferenced-prompt": "off" } }' });
    expect(await found(box)).toEqual([]);
    expect(await found(box, { rules: ["unreferenced-prompt"] })).toEqual(["old.txt"]);
  });
});

describe("paths and roots", () => {
  it("paths filter the report, while the whole repository is analysed", async () => {
    const box = wired();
    expect(await found(box, { root: undefined, paths: [box.path("src/prompts")] })).toEqual(["old.txt"]);
    expect(await found(box, { paths: ["src/prompts/plan.txt", "src/main.ts"] })).toEqual([]);
    const { prompts } = await map({ paths: [box.path("src/prompts/plan.txt")], cache: false });
    expect(prompts).toMatchObject([{ id: "src/prompts/plan.txt", status: "live" }]);
    expect([[box.root], [box.path("src")]].map((paths) => narrowsReport({ paths }))).toEqual([false, true]);
  });

  it("a file outside git is analysed with the package around it", async () => {
    const box = new Sandbox(agent(loading("base"), "base", "old"));
    const paths = ["base", "old"].map((name) => box.path(`src/prompts/${name}.txt`));
    expect(await found(box, { root: undefined, paths })).toEqual(["old.txt"]);
  });

  it("a root below the git top level is the whole repository, in commits too", async () => {
    const files = Object.entries(agent(loading("base", "plan"), "base", "plan", "old"));
    const box = Sandbox.committed(Object.fromEntries(files.map(([path, text]) => [`app/${path}`, text])));
    box.write({ "app/src/main.ts": loading("base") });
    const root = box.path("app");
    expect(await found(box, { root, rev: "HEAD" })).toEqual(["old.txt"]);
    expect(await found(box, { root, since: "HEAD" })).toEqual(["plan.txt"]);
    expect([root, box.root].map(pathFromTopLevel)).toEqual(["app/", ""]);
  });
});

describe("other trees", () => {
  it("give the same findings from disk, index, commit and memory", async () => {
    const main = routing(
      [
        ['modelId.includes("gpt")', "base"],
        ['modelId.includes("gpt-5")', "plan"],
      ],
      "rest",
    );
    const files = agent(main, "base", "plan", "rest", "old") as Record<string, string>;
    const box = new Sandbox(files);
    const run = async (options?: api.CheckOptions) =>
      (await check({ root: box.root, cache: false, ...options })).findings;
    const fromDisk = await run();
    expect(fromDisk.map(({ rule }) => rule)).toEqual(expect.arrayContaining(["shadowed-route", "unreferenced-prompt"]));
    box.git("init", "-q");
    box.git("add", "-A");
    expect(await run({ staged: true })).toEqual(fromDisk);
    expect(await run({ rev: box.commit() })).toEqual(fromDisk);
    expect(new Set(builtInRules.flatMap((rule) => findingsOf(rule, { files })))).toEqual(new Set(fromDisk));
  });

  it("--since reports a file that the change never touched, from the merge base", async () => {
    const box = wired();
    box.git("checkout", "-q", "-b", "topic");
    box.commit({ "src/main.ts": loading("base") });
    box.git("checkout", "-q", "main");
    box.commit({ "src/main.ts": loading("base", "old") });
    expect(await found(box, { rev: "topic", since: "main" })).toEqual(["plan.txt"]);
  });

  it("editing or renaming a long-dead prompt does not make it new", async () => {
    const box = wired();
    box.write({ "src/prompts/old.txt": uniqueProse("rewritten") });
    expect(await found(box, { since: "HEAD" })).toEqual([]);
    box.remove("src/prompts/old.txt");
    box.write({ "src/prompts/older.txt": `Be brief. ${uniqueProse("old")}` });
    expect(await found(box, { since: "HEAD" })).toEqual([]);
  });

  it("--staged sees the index, not the disk, and shows its lines", async () => {
    const box = wired();
    box.write({ "src/main.ts": loading("base") });
    expect(await found(box, { staged: true })).toEqual([]);
    box.git("add", "-A");
    box.write({ "src/main.ts": loading("base", "plan") });
    const { result, lineOf } = await checkWithSources({ root: box.root, cache: false, staged: true });
    expect(places(result.findings)).toEqual(["src/prompts/plan.txt:1"]);
    expect(lineOf("src/main.ts", 2)).toMatch(/^export const system/);
  });

  it("takes the path of a deleted file, and a change that deletes the last prompt", async () => {
    const box = wired();
    box.git("rm", "-rq", "src");
    expect(await found(box, { staged: true, paths: ["src/main.ts"] })).toEqual([]);
  });

  it.each([
    ["no prompts", { "notes.md": "Nothing yet." }],
    ["a broken configuration", { ...agent(loading("base"), "base"), "promptwire.config.json": "{ broken" }],
  ])("a base with %s is fine", async (_, files) => {
    const box = Sandbox.committed(files);
    box.write({ ...agent(loading("base"), "base", "old"), "promptwire.config.json": "{}" });
    expect(await found(box, { since: "HEAD" })).toEqual(["old.txt"]);
  });

  it("a finding whose suppression was taken out is new", async () => {
    const box = wired();
    const suppress = [{ rule: "unreferenced-prompt", path: "src/prompts/old.txt", reason: "soon" }];
    box.commit({ "promptwire.config.json": JSON.stringify({ suppress }) });
    box.remove("promptwire.config.json");
    expect(await found(box, { since: "HEAD" })).toEqual(["old.txt"]);
  });

  it("masks every line of a key that spans lines", async () => {
    const box = wired();
    const body = ["MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj", "MzEfYyjiWA4R4/M2bS1GB4t7"];
    const fence = (word: string) => `-----${word} PRIVATE KEY-----`;
    box.write({ "src/prompts/base.txt": [fence("BEGIN"), ...body, fence("END")].join("\n") });
    const { lineOf } = await checkWithSources({ root: box.root, cache: false });
    expect([2, 3].map((line) => lineOf("src/prompts/base.txt", line))).toEqual(body.map((l) => "*".repeat(l.length)));
  });
});
