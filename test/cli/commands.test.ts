import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { checkCommand } from "../../src/cli/commands/check.js";
import { run } from "../../src/cli/run.js";
import { prose } from "../support/prose.js";
import { Sandbox } from "../support/sandbox.js";
import { EXAMPLE, promptwire } from "./support.js";

const CLEAN = {
  "package.json": '{ "main": "src/main.ts" }',
  "src/main.ts": 'import used from "./prompts/used.txt";\nexport const system = () => used;\n',
  "src/prompts/used.txt": prose("used"),
};
const ORPHAN = {
  "src/prompts/orphan.txt": "You are a translator. Reply only in French, and never explain your choice of words.",
};

const inExample = (...args: string[]) => promptwire([...args, "--root", EXAMPLE, "--no-cache"]);

describe("the example repository", () => {
  it("shows a handful of different findings", async () => {
    const { findings } = JSON.parse((await inExample("check", "--format", "json")).stdout);
    expect(findings.map(({ rule, path, line }) => `${rule} ${path}:${line}`).sort()).toEqual([
      "accidental-match src/router.ts:12",
      "duplicate-section src/prompts/claude.txt:4",
      "shadowed-route src/router.ts:11",
      "unfilled-placeholder src/prompts/review.txt:1",
      "unreferenced-prompt src/prompts/gemini.txt:1",
    ]);
  });

  it("explains a model, a prompt and a function", async () => {
    expect((await inExample("explain", "gpt-5-codex")).stdout).toContain("gets src/prompts/gpt.txt");
    expect((await inExample("explain", "src/prompts/gemini.txt")).stdout).toContain("dead");
    const { code, stdout } = await inExample(
      "explain",
      "src/system.ts#buildSystemPrompt",
      "--set",
      "session.mode=plan",
    );
    expect(code).toBe(0);
    expect(stdout).toMatch(/^\+ .*# Plan mode[^]*^- .*Run the tests/m);
  });

  it("is mapped with exit 0, whatever its findings", async () => {
    expect(await inExample("map")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Router src/router.ts#promptFor"),
    });
  });
});

describe("check", () => {
  const check = (sandbox: Sandbox, ...args: string[]) => promptwire([sandbox.root, "--no-cache", ...args]);

  it.each(checkCommand.formats)("gives the same exit codes as %s", async (format) => {
    expect(await check(new Sandbox(CLEAN), "--format", format)).toMatchObject({ code: 0, stderr: "" });
    const found = await check(new Sandbox({ ...CLEAN, ...ORPHAN }), "--format", format);
    expect(found).toMatchObject({ code: 1, stderr: "", stdout: expect.stringContaining("src/prompts/orphan.txt") });
  });

  it.each(Object.entries({ error: 0, warning: 1, note: 1, never: 0 }))(
    "with --fail-on %s gives %i for a warning",
    async (level, code) => {
      expect(await check(new Sandbox({ ...CLEAN, ...ORPHAN }), "--fail-on", level)).toMatchObject({ code });
    },
  );

  it("prints only what fails it when quiet", async () => {
    const sandbox = new Sandbox({ ...CLEAN, ...ORPHAN });
    expect(await check(sandbox, "--quiet", "--fail-on", "error")).toEqual({ code: 0, stdout: "", stderr: "" });
    expect((await check(sandbox, "--quiet")).stdout).toMatch(/^warning\[unreferenced-prompt\](?![^]*Analysed)/);
  });

  it("writes --output whole, and one line to stderr", async () => {
    const out = new Sandbox();
    const result = await check(
      new Sandbox({ ...CLEAN, ...ORPHAN }),
      "--format",
      "json",
      "--output",
      out.path("report.json"),
    );
    expect(result).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(/^1 warning\. .*report.json\.\n$/) });
    expect(JSON.parse(readFileSync(out.path("report.json"), "utf8")).findings).toHaveLength(1);
    expect(readdirSync(out.root)).toEqual(["report.json"]);
  });

  it("leaves an earlier report alone when it cannot do the job", async () => {
    const sandbox = new Sandbox({ "report.json": "earlier" });
    expect(await check(sandbox, "--output", sandbox.path("report.json"))).toMatchObject({ code: 2 });
    expect(readFileSync(sandbox.path("report.json"), "utf8")).toBe("earlier");
  });

  it("refuses to write the report over its baseline", async () => {
    const sandbox = new Sandbox({ ...CLEAN, "known.json": "earlier" });
    const file = sandbox.path("known.json");
    expect(await check(sandbox, "--baseline", file, "--output", file)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("same file"),
    });
    expect(readFileSync(file, "utf8")).toBe("earlier");
  });

  it("takes a dash for stdout", async () => {
    const { stdout } = await check(new Sandbox(CLEAN), "--format", "json", "--output", "-");
    expect(JSON.parse(stdout).findings).toEqual([]);
  });

  it("names the file when it cannot write there", async () => {
    const sandbox = new Sandbox(CLEAN);
    const result = await check(sandbox, "--output", sandbox.path("package.json/report.txt"));
    expect(result).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^promptwire: (?!internal).*report.txt.*\n$/),
    });
  });

  it("gives CI services paths from the git top level when --root names a sub-folder", async () => {
    const files = Object.entries({ ...CLEAN, ...ORPHAN }).map(([path, text]) => [`agent/${path}`, text]);
    const sandbox = Sandbox.committed(Object.fromEntries(files));
    const { stdout } = await promptwire(["--root", sandbox.path("agent"), "--no-cache", "--format", "github"]);
    expect(stdout).toContain("file=agent/src/prompts/orphan.txt,");
  });
});

it("fails drift only for an introduced finding", async () => {
  const sandbox = Sandbox.committed(CLEAN);
  sandbox.commit(ORPHAN);
  const drift = (ref: string) =>
    promptwire(["drift", ref, "--root", sandbox.root, "--no-cache", "--format", "markdown"]);
  expect(await drift("HEAD~1")).toMatchObject({ code: 1, stdout: expect.stringContaining("Introduced findings") });
  expect(await drift("HEAD")).toMatchObject({ code: 0, stdout: expect.stringContaining("Inherited: 1 warning") });
});

it("lists the rules and prints a page", async () => {
  expect((await promptwire(["rules"])).stdout).toMatch(/^shadowed-route +error +\S/m);
  expect((await promptwire(["rules", "missing-prompt"])).stdout).toMatch(/^# missing-prompt\n[^]*## Reported/);
});

it.each([
  [[], { tty: true }, true],
  [["--color"], { tty: false }, true],
  [[], { tty: true, env: { NO_COLOR: "" } }, true],
  [[], { tty: false }, false],
  [["--no-color"], { tty: true }, false],
  [[], { tty: true, env: { NO_COLOR: "1" } }, false],
  [[], { tty: true, env: { TERM: "dumb" } }, false],
])("with %j on %j, colour is %s", async (flags, terminal, coloured) => {
  expect((await promptwire(["rules", ...flags], terminal)).stdout.includes("\u001b[")).toBe(coloured);
});

it("turns an unforeseen error into one line and exit 2", async () => {
  let stderr = "";
  const broken = {
    write() {
      throw new TypeError("no such thing\n    at somewhere");
    },
  };
  expect(await run(["--version"], { stdout: broken, stderr: { write: (text) => (stderr += text) }, env: {} })).toBe(2);
  expect(stderr).toMatch(/^promptwire: internal error: no such thing\. .*PROMPTWIRE_DEBUG=1\.\n$/);
});
