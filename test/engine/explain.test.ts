import { describe, expect, it, onTestFinished, vi } from "vitest";
import { explain } from "../../src/index.js";
import { agent, routing } from "../support/agent.js";
import { prose } from "../support/prose.js";
import { Sandbox } from "../support/sandbox.js";

const files = {
  ...agent(
    `export * from "./text.js";\n${routing([['modelId.includes("claude")', "claude"]], "base")}`,
    "base",
    "claude",
  ),
  "src/text.ts": [
    `export const REVIEW_PROMPT = "${prose("review")}";`,
    "export function buildPrompt(brief?: boolean) {",
    `  return "${prose("build")}" + (brief ? " Always answer in one line." : "");`,
    "}",
  ].join("\n"),
  "src/more/prompts/claude.txt": prose("other"),
  "src/prompts/c#.txt": prose("sharp"),
};
const ask = (target: string, set?: Record<string, unknown>) =>
  explain({ root: new Sandbox(files).root, cache: false, target, set });

describe("the target of explain", () => {
  it.each([
    ["src/prompts/base.txt", "prompt", "src/prompts/base.txt"],
    ["./src/prompts/base.txt", "prompt", "src/prompts/base.txt"],
    ["src/prompts/base", "prompt", "src/prompts/base.txt"],
    ["base.txt", "prompt", "src/prompts/base.txt"],
    ["src/prompts/c#.txt", "prompt", "src/prompts/c#.txt"],
    ["REVIEW_PROMPT", "prompt", "src/text.ts#REVIEW_PROMPT"],
    ["src/text.ts#REVIEW_PROMPT", "prompt", "src/text.ts#REVIEW_PROMPT"],
    ["src/text.ts#buildPrompt", "function", "src/text.ts#buildPrompt"],
    ["text#buildPrompt", "function", "src/text.ts#buildPrompt"],
    ["buildPrompt", "function", "src/text.ts#buildPrompt"],
    ["src/main.ts#pick", "function", "src/main.ts#pick"],
  ])("%s is the %s %s", async (target, kind, id) => expect(await ask(target)).toMatchObject({ kind, id }));

  it.each(["claude", "acme/claude-9.5:free", "src/new-model", "@cf/acme/Model_V2.1"])(
    "%s is a model",
    async (model) => {
      expect(await ask(model)).toMatchObject({ kind: "model", model });
    },
  );

  it("may be a path from the current folder", async () => {
    const box = Sandbox.committed(files);
    const before = process.cwd();
    process.chdir(box.path("src/more"));
    onTestFinished(() => process.chdir(before));
    vi.stubEnv("PROMPTWIRE_CACHE_DIR", new Sandbox().root);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await explain({ target: "prompts/claude.txt" })).toMatchObject({ id: "src/more/prompts/claude.txt" });
    expect(await explain({ target: "../text.ts#buildPrompt" })).toMatchObject({ id: "src/text.ts#buildPrompt" });
    process.chdir(box.path("src"));
    expect(await explain({ target: "prompts/claude.txt" })).toMatchObject({ id: "src/prompts/claude.txt" });
  });

  it.each([
    ["src/prompts/bsae.txt", /Did you mean src\/prompts\/base.txt/],
    ["REVEIW_PROMPT", /Did you mean src\/text.ts#REVIEW_PROMPT/],
    ["src/text.ts#buildPromt", /buildPrompt/],
    ["src/txet.ts#buildPrompt", /Did you mean src\/text.ts#buildPrompt/],
    ["claude.txt", /could mean src\/more\/prompts\/claude.txt, src\/prompts\/claude.txt/],
    ["package.json", /not a known prompt/],
  ])("%s is refused with a way forward", (target, message) => expect(ask(target)).rejects.toThrow(message));

  it("takes inputs only if it is a function", () => expect(ask("gpt-5", { a: 1 })).rejects.toThrow(/path#function/));
});
