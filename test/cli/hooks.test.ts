import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { packageRoot } from "../../src/package-root.js";
import { prose } from "../support/prose.js";
import { gitEnvironment, Sandbox } from "../support/sandbox.js";

const readYaml = (name: string) => parse(readFileSync(join(packageRoot, name), "utf8"));

const LOADS_BOTH = 'import base from "./prompt/base.txt";\nimport plan from "./prompt/plan.txt";\nsend(base, plan);\n';
const LOADS_ONE = 'import base from "./prompt/base.txt";\nsend(base);\n';

/** It starts with one old finding, which must never block a commit. */
const agent = () =>
  Sandbox.committed({
    "package.json": '{ "main": "src/main.ts" }',
    "src/main.ts": LOADS_BOTH,
    "src/prompt/base.txt": prose("base"),
    "src/prompt/plan.txt": prose("plan"),
    "src/prompt/old.txt": prose("old"),
  });

describe("as a git hook", () => {
  const hooks = readYaml(".pre-commit-hooks.yaml");

  function hooked() {
    const repo = agent();
    const bin = `"${process.execPath}" "${join(packageRoot, "dist/src/cli/bin.js")}"`;
    repo.write({ ".git/hooks/pre-commit": `#!/bin/sh\nexec ${hooks[0].entry.replace("promptwire", bin)}\n` });
    chmodSync(repo.path(".git/hooks/pre-commit"), 0o755);
    return repo;
  }

  function commit({ root }: Sandbox, ...args: string[]) {
    const options = { cwd: root, env: gitEnvironment, encoding: "utf8" } as const;
    const { status, stderr } = spawnSync("git", ["commit", "-m", "Change", ...args], options);
    return { blocked: status !== 0, output: stderr };
  }
  const blockedBy = (text: string) => ({ blocked: true, output: expect.stringContaining(text) });

  test("pre-commit is told to run it always, and with no file names", () => {
    for (const hook of hooks) expect(hook).toMatchObject({ always_run: true, pass_filenames: false, language: "node" });
  });

  test("blocks a staged orphan that the working tree has mended, and changes nothing", () => {
    const repo = hooked();
    repo.write({ "src/main.ts": LOADS_ONE });
    repo.git("add", "-u");
    repo.write({ "src/main.ts": LOADS_BOTH });
    const result = commit(repo);
    expect(result).toEqual(blockedBy("plan.txt"));
    expect(result.output).not.toContain("old.txt");
    expect(repo.git("status", "--short")).toBe("MM src/main.ts");
  });

  test("lets a sound staged part through, though the rest of the file orphans a prompt", () => {
    const repo = hooked();
    repo.write({ "src/main.ts": `// Entry point.\n${LOADS_BOTH}` });
    repo.git("add", "-u");
    repo.write({ "src/main.ts": LOADS_ONE });
    expect(commit(repo)).toMatchObject({ blocked: false });
  });

  test("blocks a commit that only deletes a file", () => {
    const repo = hooked();
    repo.git("rm", "-q", "src/prompt/plan.txt");
    expect(commit(repo)).toEqual(blockedBy("missing-prompt"));
  });

  test.each(["--all", "src/main.ts"])("sees the temporary index of `git commit %s`", (argument) => {
    const repo = hooked();
    repo.write({ "src/main.ts": LOADS_ONE });
    expect(commit(repo, argument)).toEqual(blockedBy("plan.txt"));
  });

  test("works in a linked worktree", () => {
    const linked = new Sandbox();
    hooked().git("worktree", "add", "-q", "--detach", linked.root);
    linked.write({ "src/main.ts": LOADS_ONE });
    expect(commit(linked, "--all")).toEqual(blockedBy("plan.txt"));
  });
});

describe("the GitHub Action", () => {
  const { inputs, runs } = readYaml("action.yml");

  /** Runs the last step as a runner would. */
  function runAction({ root }: Sandbox, given: Record<string, string>) {
    const step = runs.steps.at(-1);
    const fill = (text: string) =>
      text.replace(/\$\{\{ inputs\.(\S+) }}/g, (_, name) => given[name] ?? inputs[name].default);
    const env = Object.fromEntries(Object.entries<string>(step.env).map(([name, value]) => [name, fill(value)]));
    return spawnSync("bash", ["-eo", "pipefail", "-c", fill(step.run)], {
      cwd: root,
      env: { ...gitEnvironment, ...env, GITHUB_ACTION_PATH: packageRoot },
      encoding: "utf8",
    });
  }

  test("annotates what a pull request introduces, and fails", () => {
    const repo = agent();
    repo.commit({ "src/main.ts": LOADS_ONE });
    const { status, stdout } = runAction(repo, { since: "HEAD~1" });
    expect(stdout.match(/^::\w+ file=[^,]+/gm)).toEqual(["::warning file=src/prompt/plan.txt"]);
    expect(status).toBe(1);
  });

  test("takes its inputs as text", () => {
    const repo = agent();
    const output = `-$(echo a) "b".sarif`;
    expect(runAction(repo, { format: "sarif", output, "fail-on": "never" }).status).toBe(0);
    expect(readFileSync(repo.path(output), "utf8")).toContain("src/prompt/old.txt");
  });
});
