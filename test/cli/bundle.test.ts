import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { check, map } from "../../src/index.js";
import { packageRoot } from "../../src/package-root.js";
import { Sandbox } from "../support/sandbox.js";

function example() {
  const box = new Sandbox({
    "src/prompts/broken.ts": 'export const prompt = "You are a helpful assistant." +;',
    "src/prompts/view.tsx":
      "class Intro extends PromptElement { render() { return <>You are a coding agent, so be brief.</>; } }",
  });
  cpSync(join(packageRoot, "fixtures/example"), box.root, { recursive: true });
  return box.root;
}

function run(home: string, args: string[], cache = new Sandbox().root) {
  const env = { ...process.env, PROMPTWIRE_CACHE_DIR: cache };
  const command = [join(home, "dist/src/cli/bin.js"), ...args, "--format", "json"];
  const { stdout, stderr } = spawnSync(process.execPath, command, { env, encoding: "utf8" });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

it("the bundle, with its share of the compiler, agrees with the source", async () => {
  const root = example();
  const whole = await map({ root, cache: false });
  expect(whole.gaps).toContainEqual(expect.objectContaining({ reason: "syntax error: Expression expected." }));
  expect(run(packageRoot, ["map", root])).toEqual(whole);
  expect(run(packageRoot, ["check", root])).toEqual(await check({ root, cache: false }));
});

it("the bundle needs no installed package, and writes nothing when caching is off", () => {
  const [root, home, cache] = [example(), new Sandbox().root, new Sandbox().root];
  for (const path of ["package.json", "dist/bundle", "dist/src/cli/bin.js"]) {
    cpSync(join(packageRoot, path), join(home, path), { recursive: true });
  }
  symlinkSync(join(packageRoot, "data"), join(home, "data"), "junction");
  expect(run(home, ["check", root, "--no-cache"], cache)).toEqual(run(packageRoot, ["check", root]));
  expect(readdirSync(cache)).toEqual([]);
});
