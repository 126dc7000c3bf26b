import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, relative } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { gitProgram } from "../../src/snapshot/git.js";
import { promptwire } from "../cli/support.js";
import { agent, loading, uniqueProse } from "../support/agent.js";
import { prose } from "../support/prose.js";
import { Sandbox } from "../support/sandbox.js";

const CONFIG = "promptwire.config.json";
const run = (box: Sandbox, ...args: string[]) => promptwire([...args, "--root", box.root]);
const withOld = () => agent(loading("base"), "base", "old");

afterEach(() => void vi.unstubAllEnvs());

describe("init", () => {
  it("accepts today's findings, and no later ones", async () => {
    const box = new Sandbox(withOld());
    expect(await run(box, "init")).toMatchObject({ code: 0, stdout: expect.stringContaining("check --staged") });
    expect(existsSync(box.path(JSON.parse(readFileSync(box.path(CONFIG), "utf8")).$schema))).toBe(true);
    expect([(await run(box)).code, (await run(box, "--no-baseline")).code]).toEqual([0, 1]);
    box.write({ "src/prompts/later.txt": uniqueProse("later") });
    expect((await run(box)).code).toBe(1);
    expect([(await run(box, "--update-baseline")).code, (await run(box)).code]).toEqual([0, 0]);
  });

  it.each([CONFIG, "promptwire-baseline.json"])("never overwrites %s", async (file) => {
    const box = new Sandbox({ ...withOld(), [file]: "{}" });
    expect(await run(box, "init")).toMatchObject({ code: 2, stderr: expect.stringContaining("never overwrites") });
    expect(readFileSync(box.path(file), "utf8")).toBe("{}");
  });
});

describe("the configuration", () => {
  it("sets failOn, which the flag overrides", async () => {
    const box = new Sandbox({ ...withOld(), [CONFIG]: '{ "failOn": "error" }' });
    expect([(await run(box)).code, (await run(box, "--fail-on", "warning")).code]).toEqual([0, 1]);
  });

  it("may name a custom rule for a command that loads none", async () => {
    const box = new Sandbox({ ...withOld(), [CONFIG]: '{ "rules": { "house-style": "warn" } }' });
    const codes = [await run(box, "map"), await run(box, "explain", "gpt-5"), await run(box)].map(({ code }) => code);
    expect(codes).toEqual([0, 0, 2]);
  });

  it("of a sub-folder is said to be ignored", async () => {
    const box = Sandbox.committed({ ...withOld(), [`src/${CONFIG}`]: "{}" });
    expect((await promptwire([box.path("src/prompts")])).stderr).toContain(`src/${CONFIG} is ignored`);
    expect((await promptwire([box.root])).stderr).toBe("");
  });
});

describe("--fix", () => {
  const comment = "// promptwire-ignore shadowed-route: déjà vu\n";
  const source = `const PROMPT = "${prose("café")} {{diff}}";\nexport const prompt = (diff: string) => PROMPT.replace("{{diff}}", diff);\n`;
  const mended = source.replace(", diff)", ", () => diff)");
  const crlf = (text: string) => text.replaceAll("\n", "\r\n");

  it.each<[string, (text: string) => Buffer]>([
    ["UTF-8 with a mark and CRLF", (text) => Buffer.from(`\ufeff${crlf(text)}`)],
    ["UTF-16LE", (text) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ])("keeps %s, and exits by what remains", async (_, saved) => {
    const box = new Sandbox({ ...agent(""), "src/main.ts": saved(comment + source) });
    expect(await run(box, "--fix")).toMatchObject({ code: 0, stdout: expect.stringContaining("Fixed 2 findings") });
    expect(readFileSync(box.path("src/main.ts"))).toEqual(saved(mended));
  });

  it("deletes neighbouring entries of the configuration", async () => {
    const suppress = ["a", "b", "c"].map((path) => ({ rule: "shadowed-route", path, reason: "once" }));
    const box = new Sandbox({ ...agent(mended), [CONFIG]: JSON.stringify({ suppress }, undefined, 2) });
    expect((await run(box, "--fix")).code).toBe(0);
    expect(JSON.parse(readFileSync(box.path(CONFIG), "utf8"))).toEqual({ suppress: [] });
  });

  it("is shown by --diff as a patch, and is refused for a commit or the index", async () => {
    const box = Sandbox.committed(agent(source));
    const { code, stdout } = await run(box, "--diff");
    for (const flag of ["--staged", "--rev=HEAD"]) expect((await run(box, "--fix", flag)).code).toBe(2);
    expect([code, box.git("status", "--short")]).toEqual([1, ""]);
    box.write({ patch: stdout });
    box.git("apply", "patch");
    expect(readFileSync(box.path("src/main.ts"), "utf8")).toBe(mended);
  });
});

describe("git", () => {
  it("a merge is blamed only for what no parent has", async () => {
    const box = Sandbox.committed(agent(loading("base"), "base"));
    box.git("switch", "-qc", "side");
    const side = box.commit({ "src/prompts/theirs.txt": uniqueProse("theirs") });
    box.git("switch", "-q", "main");
    box.commit({ "src/prompts/ours.txt": uniqueProse("ours") });
    box.git("merge", "--no-commit", "side");
    expect((await run(box, "--staged")).code).toBe(0);

    // As git runs the hook of a merge without conflicts.
    box.remove(".git/MERGE_HEAD");
    vi.stubEnv(`GITHEAD_${side}`, "side");
    box.write({ "src/prompts/own.txt": uniqueProse("own") });
    box.git("add", "-A");
    const { findings } = JSON.parse((await run(box, "--staged", "--format=json")).stdout);
    expect(findings).toMatchObject([{ path: "src/prompts/own.txt" }]);
  });

  it("a partial clone that lacks the base's files gets a remedy that works", async () => {
    const origin = Sandbox.committed(withOld());
    origin.commit({ "src/main.ts": `// Entry.\n${loading("base")}` });
    origin.git("config", "uploadpack.allowFilter", "true");
    const clone = new Sandbox();
    clone.git("clone", "-q", "--filter=blob:none", `file://${origin.root}`, ".");
    for (const args of [
      ["--since", "HEAD~1"],
      ["drift", "HEAD~1"],
    ]) {
      // The cache may know the missing files by their ids, from another test.
      expect(await run(clone, ...args, "--no-cache")).toMatchObject({
        code: 2,
        stderr: expect.stringContaining("--refetch --no-filter"),
      });
    }
    clone.git("fetch", "--refetch", "--no-filter");
    expect((await run(clone, "--since", "HEAD~1")).code).toBe(0);
  });

  it("a file stored through a filter is not read raw", async () => {
    const box = Sandbox.committed({ ".gitattributes": "*.ts filter=rot\n" });
    box.git("config", "filter.rot.clean", "tr a-z n-za-m");
    box.commit(agent(loading("base"), "base"));
    box.write(agent(loading("base", "plan"), "plan"));
    box.git("add", "-A");
    expect(await run(box, "--staged")).toMatchObject({ code: 0, stderr: expect.stringContaining("src/main.ts") });
  });

  it("is never taken from the working folder", () => {
    const box = new Sandbox({ "here/git.exe": "", "tools/git.exe": "" });
    for (const folder of ["here", "tools"]) chmodSync(box.path(`${folder}/git.exe`), 0o755);
    const path = ["", relative(".", box.path("here")), `"${box.path("tools")}"`].join(delimiter);
    expect(gitProgram(path, "win32")).toBe(box.path("tools/git.exe"));
  });
});
