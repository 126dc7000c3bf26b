import { describe, expect, it } from "vitest";
import { drift, render } from "../../src/index.js";
import { promptwire } from "../cli/support.js";
import { Sandbox } from "../support/sandbox.js";

const MAIN = `import { generateText, tool } from "ai";
import deep from "./prompts/deep.txt";
import quick from "./prompts/quick.txt";
import shared from "./prompts/shared.txt";
const grep = tool({ description: "Searches the files.", inputSchema: {} });
const patch = tool({ description: "Applies a patch.", inputSchema: {} });
export function ask(model: string, prompt: string, folder: string, options: { strict?: boolean }) {
  const parts = [model.includes("opus") ? deep : quick, shared, \`You are \${model}, in \${folder}.\`];
  if (options.strict) parts.push("Refuse what you are not sure of.");
  const tools = model.startsWith("gpt") ? { grep, patch } : { grep };
  return generateText({ model, prompt, system: parts.join("\\n"), tools });
}
export const title = (model: string, prompt: string) => generateText({ model, prompt, system: "Name this chat." });
`;

const agent = () =>
  Sandbox.committed({
    "package.json": '{ "main": "src/main.ts" }',
    "src/main.ts": MAIN,
    "src/prompts/deep.txt": "You are a thorough engineer.\nThink the problem through before you act on it.",
    "src/prompts/quick.txt": "You are a quick engineer.\nAct at once.",
    "src/prompts/shared.txt": "Never push to main.",
  });

describe("render", () => {
  it("gives the main request first, with its text, tools and size", async () => {
    const { requests } = await render({ root: agent().root, model: "gpt-5" });
    const { id, messages, tools, tokens } = requests[0]!;
    expect(id).toBe("src/main.ts#ask");
    expect(messages[0]!.text).toBe(
      "You are a quick engineer.\nAct at once.\nNever push to main.\nYou are gpt-5, in ‹folder›.",
    );
    expect(tools.map(({ name }) => name)).toEqual(["grep", "patch"]);
    expect(tokens).toBe([...messages, ...tools].reduce((sum, part) => sum + part.tokens, 0));
  });

  it("keeps the answers for other models, inputs and files apart in the cache", async () => {
    const box = agent();
    const text = async (model: string, set = {}) =>
      (await render({ root: box.root, model, set })).requests[0]!.messages[0]!.text;
    expect(await text("gpt-5")).not.toMatch(/thorough|Refuse/);
    expect(await text("claude-opus-4")).toContain("thorough");
    expect(await text("gpt-5", { strict: true })).toContain("Refuse");
    box.write({ "src/prompts/shared.txt": "Never force a push." });
    expect(await text("gpt-5")).toContain("force");
  });

  it("masks a credential", async () => {
    const box = agent();
    const key = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
    box.write({ "src/prompts/shared.txt": `Use the token ${key}.` });
    expect(JSON.stringify(await render({ root: box.root, model: "gpt-5" }))).not.toContain(key);
  });

  it("prints one request and names the others", async () => {
    const args = ["render", "gpt-5", "--root", agent().root];
    expect((await promptwire(args)).stdout).toMatch(/^Act at once\.$[^]*tool patch[^]*main\.ts#title[^]*estimates/m);
    const { stdout } = await promptwire([...args, "--request", "title", "--quiet"]);
    expect(stdout).toMatch(/^=== system \(about \d tokens\) ===\nName this chat\.\n/);
    expect(stdout).not.toContain("main.ts");
    expect(await promptwire([...args, "--request", "titel"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("#title"),
    });
  });
});

describe("drift for each model", () => {
  async function changesOf(files: Record<string, string>, paths?: string[]) {
    const box = agent();
    box.write(files);
    const models = new Sandbox({ ids: "gpt-4\ngpt-5\nllama-3\nclaude-opus-4\n" }).path("ids");
    return (await drift({ root: box.root, ref: "HEAD", models, paths, cache: false })).models;
  }
  const QUICK = { "src/prompts/quick.txt": "You are a quick engineer.\nAct at once, and say little." };

  it("gives the diff and the tokens of each group, the largest first", async () => {
    const [quick, deep, ...others] = await changesOf({ ...QUICK, "src/prompts/deep.txt": "You are slow." });
    expect(quick).toMatchObject({
      request: "src/main.ts#ask",
      models: ["gpt-4", "gpt-5", "llama-3"],
      diff: "@@ system @@\n You are a quick engineer.\n-Act at once.\n+Act at once, and say little.\n Never push to main.\n",
    });
    expect(quick!.tokensAfter).toBeGreaterThan(quick!.tokensBefore);
    expect([deep!.models, others]).toEqual([["claude-opus-4"], []]);
  });

  it("makes one group of models that get the same change amid other text", async () => {
    const groups = await changesOf({ "src/prompts/shared.txt": "Never push." });
    expect(groups).toMatchObject([{ models: { length: 4 }, sample: expect.any(String) }]);
  });

  it("lists the tools that are gained and lost", async () => {
    const groups = await changesOf({ "src/main.ts": MAIN.replace('startsWith("gpt")', 'startsWith("llama")') });
    expect(groups).toMatchObject([
      { models: ["gpt-4", "gpt-5"], diff: "", toolsAdded: [], toolsRemoved: ["patch"] },
      { models: ["llama-3"], toolsAdded: ["patch"], toolsRemoved: [] },
    ]);
  });

  it("finds nothing in new names for a function and a value", async () => {
    expect(await changesOf({ "src/main.ts": MAIN.replace(" ask(", " run(").replaceAll("folder", "cwd") })).toEqual([]);
  });

  it("is narrowed by paths", async () => {
    const files = { ...QUICK, "src/prompts/deep.txt": "You are slow." };
    expect(await changesOf(files, ["src/prompts/deep.txt"])).toMatchObject([{ models: ["claude-opus-4"] }]);
    await expect(changesOf(files, ["src/absent"])).rejects.toThrow(/does not exist/);
  });
});
