import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { prose } from "../support/prose.js";
import { Sandbox } from "../support/sandbox.js";

const BIN = fileURLToPath(new URL("../../dist/src/cli/bin.js", import.meta.url));

/** Starts the built program on a repository, with a custom rule whose `check` has the given body. */
function start(body: string, ...args: string[]) {
  const sandbox = new Sandbox({
    "prompts/a.txt": prose("a"),
    "plugin.mjs": `import { writeSync } from "node:fs";
      export default { id: "custom", severity: "error", summary: "Custom", *check() { ${body} } };`,
  });
  const flags = ["--no-cache", "--plugin", "plugin.mjs", "--rule", "custom", ...args];
  const child = spawn(process.execPath, [BIN, ...flags], { cwd: sandbox.root });
  return { sandbox, child, stderr: text(child.stderr), closed: once(child, "close") };
}

const MANY_FINDINGS = `const span = { path: "prompts/a.txt", line: 1, column: 1, endLine: 1, endColumn: 2 };
  for (let n = 0; n < 3000; n++) yield { span, message: "finding number " + n };`;

it("sends a report far larger than a pipe's buffer whole", async () => {
  const { child, closed } = start(MANY_FINDINGS, "--format", "json");
  expect(JSON.parse(await text(child.stdout)).findings).toHaveLength(3000);
  expect(await closed).toEqual([1, null]);
});

it("ends quietly, with its exit code, when the reader closes the pipe", async () => {
  const { child, stderr, closed } = start(MANY_FINDINGS, "--format", "json");
  child.stdout.destroy();
  expect(await closed).toEqual([1, null]);
  expect(await stderr).toBe("");
});

it.skipIf(process.platform === "win32")("stops at once on Ctrl-C, and leaves no file and no stack trace", async () => {
  const { sandbox, child, stderr, closed } = start('writeSync(1, "busy"); for (;;);', "--output", "report.txt");
  await Promise.race([once(child.stdout, "data"), closed]);
  child.kill("SIGINT");
  expect(await closed).toEqual([null, "SIGINT"]);
  expect(await stderr).toBe("");
  expect(readdirSync(sandbox.root).sort()).toEqual(["plugin.mjs", "prompts"]);
});

it("does not pass for clean when a plugin leaves a promise rejected", async () => {
  const { stderr, closed } = start('Promise.reject(new Error("late"));');
  expect(await closed).toEqual([2, null]);
  expect(await stderr).toMatch(/^promptwire: a plugin left a promise rejected[^\n]*\n$/);
});
