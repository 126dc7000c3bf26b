import { describe, expect, it } from "vitest";
import { shadowsOf } from "../../src/facts/dead-tests.js";
import { explainModel } from "../../src/facts/explain-model.js";
import { factsOf, prose } from "../support/rules.js";

const TEXTS = {
  "prompts/wide.md": prose("wide"),
  "prompts/narrow.md": prose("narrow"),
  "prompts/plain.md": prose("plain"),
};
const HEAD = `import { readFileSync } from "node:fs";\nimport { join } from "node:path";\n`;

const promptsOf = (facts, id) => explainModel(facts, id).routes.flatMap(({ prompts }) => prompts);
const deadTests = (facts) =>
  facts.model.routers.flatMap((router) => shadowsOf(facts, router).map(({ source }) => source));

describe("a router that reads its prompts from disk", () => {
  it.each(
    Object.entries({
      "by a file name from another function": `
      function fileFor(model: string) {
        if (model.includes("gemini")) return "wide.md";
        if (model.includes("gemini-3")) return "narrow.md";
        return "plain.md";
      }
      export const system = (model: string) => readFileSync(join(import.meta.dirname, "../prompts", fileFor(model)), "utf8");`,
      "through a loader, from the working folder": `
      const load = (name: string) => readFileSync(join(process.cwd(), "prompts", \`\${name}.md\`), "utf8");
      export function system(model: string) {
        if (model.includes("gemini")) return load("wide");
        if (model.includes("gemini-3")) return load("narrow");
        return load("plain");
      }`,
      "by a name chosen on the spot": `
      export function system(model: string) {
        const name = model.includes("gemini") ? "wide" : model.includes("gemini-3") ? "narrow" : "plain";
        return readFileSync(\`\${import.meta.dirname}/../prompts/\${name}.md\`, "utf8");
      }`,
    }),
  )("is understood %s", (_, source) => {
    const facts = factsOf({ ...TEXTS, "src/main.ts": HEAD + source });
    expect(promptsOf(facts, "gemini-3-pro")).toEqual(["prompts/wide.md"]);
    expect(promptsOf(facts, "llama-4")).toEqual(["prompts/plain.md"]);
    expect(deadTests(facts)).toEqual(['model.includes("gemini-3")']);
  });
});

it("follows prompts through CommonJS modules", () => {
  const facts = factsOf({
    "package.json": '{ "main": "src/main.js" }',
    "src/main.js": `const texts = require("./texts");\nexports.pick = (id) => (id.includes("gpt") ? texts.GPT : texts.PLAIN);`,
    "src/texts.js": `const GPT = "${prose("gpt")}";\nconst PLAIN = "${prose("plain")}";\nmodule.exports = { GPT, PLAIN };`,
  });
  expect(promptsOf(facts, "gpt-5")).toEqual(["src/texts.js#GPT"]);
});

it.each(
  Object.entries({
    "assigned one by one": `exports.GPT = "${prose("gpt")}";\nmodule.exports.PLAIN = "${prose("plain")}";`,
    "as a compiler writes them": `exports.PLAIN = exports.GPT = void 0;\nexports.GPT = "${prose("gpt")}";\nexports.PLAIN = "${prose("plain")}";`,
    "in one object": `module.exports = { GPT: "${prose("gpt")}", PLAIN: "${prose("plain")}" };`,
  }),
)("follows CommonJS exports %s", (_, texts) => {
  const facts = factsOf({
    "package.json": '{ "main": "src/main.js" }',
    "src/main.js": `const { GPT, PLAIN } = require("./texts");\nexports.pick = (id) => (id.includes("gpt") ? GPT : PLAIN);`,
    "src/texts.js": texts,
  });
  expect(promptsOf(facts, "gpt-5")).toEqual(["src/texts.js#GPT"]);
  expect(promptsOf(facts, "llama-4")).toEqual(["src/texts.js#PLAIN"]);
});

it("follows a module's reads of its own exports", () => {
  const facts = factsOf({
    "package.json": '{ "main": "src/main.js" }',
    "src/main.js": `exports.GPT = "${prose("gpt")}";\nexports.PLAIN = "${prose("plain")}";
      function pick(id) { return id.includes("gpt") ? exports.GPT : exports.PLAIN; }\nexports.pick = pick;`,
  });
  expect(promptsOf(facts, "gpt-5")).toEqual(["src/main.js#GPT"]);
});

it("takes an export that is assigned twice for unknown", () => {
  const facts = factsOf({
    "package.json": '{ "main": "src/main.js" }',
    "src/main.js": `const A = "${prose("a")}", B = "${prose("b")}", C = "${prose("c")}";
      exports.needle = "gpt";\nexports.setNeedle = (word) => { exports.needle = word; };
      exports.pick = (id) => (id.includes(exports.needle) ? A : id.includes("gpt-5") ? B : C);`,
  });
  expect(facts.model.routers).toHaveLength(1);
  expect(deadTests(facts)).toEqual([]);
});

it("routes ids that are in no list", () => {
  const source = `const OURS = "${prose("ours")}", OTHER = "${prose("other")}";
    export const choose = (id: string) => (id.startsWith("acme-") ? OURS : OTHER);`;
  expect(promptsOf(factsOf({ "src/main.ts": source }), "acme-large")).toEqual(["src/main.ts#OURS"]);
});

it("sees a section that a module without prompts writes", () => {
  const facts = factsOf({
    "src/main.ts": `import { clockSection } from "./clock";\nexport const systemPrompt = () => ["${prose("base")}", clockSection()].join("\\n");`,
    "src/clock.ts": "export const clockSection = () => `Time: ${new Date().toISOString()}`;",
  });
  const insertions = facts.model.builders.flatMap((builder) => builder.insertions);
  expect(insertions).toMatchObject([{ kind: "clock", inSystemPrompt: true, span: { path: "src/clock.ts" } }]);
});

describe("a class", () => {
  const texts = `const OPUS = "${prose("opus")}", PLAIN = "${prose("plain")}";`;

  it("that claims some models gives no certain answer", () => {
    const source = `${texts}
      export class Claude implements Resolver {
        static modelPrefixes = ["claude"];
        resolve(model: string) { return model.includes("opus") ? OPUS : PLAIN; }
      }`;
    const { routes } = explainModel(factsOf({ "src/main.ts": source }), "claude-haiku-4");
    expect(routes).toMatchObject([{ certain: false, condition: "Claude is the class chosen for the model" }]);
  });

  it("that renders a prompt keeps its name although it has a constructor", () => {
    const facts = factsOf({
      "package.json": '{ "main": "src/main.tsx" }',
      "src/main.tsx": `export class Agent extends PromptElement {
        constructor(props) { super(props); }
        render() { return <SystemMessage>${prose("agent")}</SystemMessage>; }
      }`,
    });
    expect(facts.model.builders.map(({ id }) => id)).toEqual(["src/main.tsx#Agent"]);
  });
});
