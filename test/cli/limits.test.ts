import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { promptwire } from "./support.js";
import { agent, loading, uniqueProse } from "../support/agent.js";
import { gitEnvironment, Sandbox } from "../support/sandbox.js";

const BIN = fileURLToPath(new URL("../../dist/src/cli/bin.js", import.meta.url));
const json = async (command: string, { root }: Sandbox) =>
  JSON.parse((await promptwire([command, "--root", root, "--format", "json", "--no-cache"])).stdout);

it("oversized files end as gaps in a heap of 512 MB, and leave live prompts alive", () => {
  const arms = Array.from({ length: 1000 }, (_, at) => `if (modelId.includes("gpt-${at}x")) return ${"ab"[at % 2]};`);
  const { root } = new Sandbox({
    ...agent('import "./huge.js";\nimport "./packed.js";\nexport * as all from "./chain.js";', "a", "b", "c", "d"),
    "src/huge.ts": loading("c") + "export const filler = [1, 2, 3];\n".repeat(600_000),
    "src/packed.js": loading("d").replaceAll("\n", "") + "var a=1;".repeat(200_000),
    "src/chain.ts": `${loading("a", "b")}export function pick(modelId) {\n${arms.join("\n")}\n}`,
    "src/prompts/large.txt": uniqueProse("large").repeat(50_000),
    "src/prompts/binary.txt": Buffer.alloc(100_000),
  });
  const args = ["--max-old-space-size=512", BIN, "map", "--root", root, "--format", "json", "--no-cache"];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  expect(stderr).toBe("");
  const { gaps, prompts, routers } = JSON.parse(stdout);
  expect(gaps.map(({ path }: { path: string }) => path)).toEqual([
    "src/huge.ts",
    "src/packed.js",
    "src/prompts/binary.txt",
    "src/prompts/large.txt",
  ]);
  expect(prompts.map(({ status }: { status: string }) => status)).toEqual(["live", "live", "live", "live"]);
  expect(routers[0].routes).toHaveLength(1000);
});

it("over 200,000 files give exit 2, naming the limit", async () => {
  const repo = Sandbox.committed({ "a.txt": "a" });
  const blob = repo.git("rev-parse", "HEAD:a.txt");
  const input = Array.from({ length: 200_001 }, (_, at) => `100644 ${blob}\tf/${1_000_000 + at}\n`).join("");
  execFileSync("git", ["update-index", "--index-info"], { cwd: repo.root, env: gitEnvironment, input });
  expect(await promptwire(["--root", repo.root, "--no-cache"])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("200,000"),
  });
});

it("broken links, submodules and files missing from disk change no finding, and no link leads outside", async () => {
  const outside = new Sandbox({ "private.txt": uniqueProse("private") });
  const repo = Sandbox.committed(agent(loading("live"), "live", "dead"));
  const { findings } = await json("check", repo);
  expect(findings).toMatchObject([{ path: "src/prompts/dead.txt" }]);

  repo.commit({
    "src/prompts/dangling.txt": { link: "nowhere.txt" },
    "src/prompts/ping.txt": { link: "pong.txt" },
    "src/prompts/pong.txt": { link: "ping.txt" },
    "src/prompts/again": { link: ".." },
    "src/prompts/outside.txt": { link: outside.path("private.txt") },
    "AGENTS.md": { link: outside.path("private.txt") },
    "src/prompts/deleted.txt": uniqueProse("deleted"),
  });
  repo.remove("src/prompts/deleted.txt");
  repo.git("update-index", "--add", "--cacheinfo", `160000,${"a".repeat(40)},src/prompts/module`);
  expect((await json("check", repo)).findings).toEqual(findings);
  expect((await json("map", repo)).prompts).toMatchObject([{ status: "dead" }, { status: "live" }]);
});
