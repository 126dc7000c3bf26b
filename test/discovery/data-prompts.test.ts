import { describe, expect, it } from "vitest";
import { dataPromptsOf } from "../../src/frontend/inventory/data/data-prompts.js";
import { filesOfRead } from "../../src/frontend/inventory/data/reads.js";
import { wiringOf } from "../../src/frontend/inventory/liveness/wiring.js";
import type { SentRead } from "../../src/model/requests.js";
import { codebaseOf } from "../support/discovery.js";

type Files = Record<string, string>;

const ORDER = "Sort the letters by their sender, and put those that need an answer first.";
const PERSONA = "You are a mail assistant. Sort the letters by their sender.";
const json = (value: unknown) => JSON.stringify(value, null, 2);
const wire = (files: Files) => wiringOf(codebaseOf({ "src/main.ts": "", ...files }), () => false);
const found = (files: Files, sent: SentRead[] = []) => dataPromptsOf(wire(files), sent, () => false);
const summary = (files: Files, sent?: SentRead[]) =>
  found(files, sent).prompts.map(({ id, status, evidence }) => `${id} ${status} ${evidence}`);
const imported = (file: string, ...keys: string[]): SentRead => ({ file, places: [], keys, role: "system" });

describe("the lines of a prompt in data", () => {
  it.each([
    ["a.json", `{\n  "id": 1,\n  "systemPrompt": "${ORDER}\\nBe brief."\n}`, 3, [3, 3]],
    ["a.yaml", `id: 1\nsystem_prompt: |-\n  ${ORDER}\n\n  Sort again.\n`, 2, [3, 3, 5]],
    ["a.yml", `system_prompt: >-\n  ${ORDER}\n  Be brief.\n\n  Be kind.\n`, 1, [2, 5]],
    ["a.toml", `[a]\nsystem_prompt = "No."\n[b]\nsystem_prompt = """\n${ORDER}\nBe "brief"."""\n`, 4, [5, 6]],
  ])("%s", (path, text, line, sourceLines) => {
    expect(found({ [path]: text }).prompts).toMatchObject([{ span: { path, line }, sourceLines }]);
  });
});

describe("evidence", () => {
  it("takes what is sent whatever its words, and its like beside it", () => {
    const files = { "src/a.json": json({ x: "Kurz." }), "src/b.json": json({ x: ORDER, y: ORDER }) };
    const sent = [imported("src/a.json", "x")];
    expect(found(files, sent).prompts).toMatchObject([
      { id: "src/a.json#x", evidence: "sent", roles: ["system"] },
      { id: "src/b.json#x", evidence: "declared", roles: [] },
    ]);
  });

  it("takes only sentences through a computed key", () => {
    const files = { "src/a.yaml": `id: mail\nsort: ${ORDER}\n` };
    expect(summary(files, [imported("src/a.yaml", "*")])).toEqual(["src/a.yaml#sort live sent"]);
  });

  it("knows messages, folders and wording", () => {
    const files = {
      "chat.yaml": `messages:\n  - role: system\n    content: ${ORDER}\n`,
      "other.json": json({ lead: PERSONA }),
      "prompts/a.json": json({ description: ORDER, content: ORDER }),
    };
    expect(summary(files)).toEqual([
      "chat.yaml#messages.0.content live declared",
      "other.json#lead live guessed",
      "prompts/a.json#content live declared",
    ]);
  });

  it("takes a template, and a file that is sent whole, as one prompt", () => {
    const files = { "prompts/a.yaml": `role: {{ role }}\nsystem: ${ORDER}\n`, "src/b.yaml": "a: [" };
    const { prompts, gaps } = found(files, [imported("src/b.yaml")]);
    expect(prompts.map(({ id, kind }) => `${id} ${kind}`)).toEqual(["prompts/a.yaml file", "src/b.yaml file"]);
    expect(gaps).toEqual([]);
  });

  it.each<[string, unknown]>([
    ["locales/en.json", { systemPrompt: PERSONA }],
    ["package.nls.json", { systemPrompt: PERSONA }],
    ["evals/one.json", { systemPrompt: PERSONA }],
    ["api.json", { openapi: "3.1.0", systemPrompt: PERSONA }],
    ["rows.json", Array.from({ length: 40 }, () => ({ prompt: PERSONA }))],
    ["recipe.json", { instructions: "Keep the dough in a warm place. Do not open the oven for an hour." }],
    ["prompts/setup.json", { text: "Which of these folders do you want to use for it?" }],
  ])("leaves out %s", (path, value) => {
    expect(summary({ [path]: json(value) })).toEqual([]);
  });

  it.each(["json", "yaml", "toml"])("lists malformed %s as a gap, if it could hold a prompt", (extension) => {
    const { gaps } = found({ [`prompts/a.${extension}`]: '{ "a": [', [`other.${extension}`]: '{ "a": [' });
    expect(gaps).toMatchObject([{ path: `prompts/a.${extension}`, line: 1 }]);
  });
});

describe("hosts", () => {
  it("knows a Gemini command, and the files that it injects", () => {
    const { prompts, named } = found({
      ".gemini/commands/mail/sort.toml": 'prompt = """\nSort by\n@{notes/a.md} and @{rules}"""',
      "notes/a.md": ORDER,
      "rules/b.md": ORDER,
    });
    expect(prompts).toMatchObject([{ status: "convention", convention: { host: "Gemini CLI" } }]);
    expect([...named].map(([path, [remark]]) => `${path} ${remark?.span.line}`)).toEqual([
      "notes/a.md 3",
      "rules/b.md 3",
    ]);
  });

  it("shows a workflow's expressions as values", () => {
    const { prompts } = found({ ".github/workflows/a.yml": "with:\n  prompt: Review the change ${{ inputs.id }}\n" });
    expect(prompts).toMatchObject([{ text: "Review the change ‹inputs.id›" }]);
  });
});

describe("liveness", () => {
  const pair = {
    "src/prompts/sort.json": json({ content: ORDER }),
    "src/prompts/spare.json": json({ content: ORDER }),
  };
  const main = 'import sort from "./prompts/sort.json";\nexport const text = () => sort.content;\n';
  const statuses = (files: Files, sent?: SentRead[]) => found(files, sent).prompts.map(({ status }) => status);

  it("finds a file dead whose siblings are imported", () => {
    expect(statuses({ ...pair, "src/main.ts": main })).toEqual(["live", "dead"]);
  });

  it.each<[string, Files]>([
    ["no sibling is loaded", {}],
    ["its name is spelled", { "src/main.ts": main, "settings.yaml": "preset: spare\n" }],
    [
      "a name is computed",
      { "src/main.ts": `${main}export const of = (name) => import(\`./prompts/\${name}.json\`);` },
    ],
  ])("keeps it live when %s", (_, files) => {
    expect(statuses({ ...pair, ...files })).toEqual(["live", "live"]);
  });

  it("finds an entry dead only if no code can reach its key", () => {
    const files = { "src/a.json": json({ sort: { system: ORDER }, spare: { system: ORDER } }) };
    const code = 'import a from "./a.json";\nexport const run = (name) => send(a.sort.system';
    const sent = [imported("src/a.json", "sort", "system")];
    expect(statuses({ ...files, "src/main.ts": `${code});` }, sent)).toEqual(["live", "dead"]);
    expect(statuses({ ...files, "src/main.ts": `${code}, a[name]);` }, sent)).toEqual(["live", "live"]);
  });
});

describe("the files of a read", () => {
  it.each([
    ['new URL("./texts/a.md", import.meta.url)', ["src/texts/a.md"]],
    ['join(__dirname, "texts", `${name}.yaml`)', ["src/texts/b.yaml", "src/texts/c.yaml"]],
    ['join(__dirname, "texts", "none.md")', []],
  ])("%s", (path, files) => {
    const wiring = wire({
      "src/main.ts": `import { join } from "node:path";\nexport const read = (name) => readFileSync(\n${path});`,
      ...{ "src/texts/a.md": ORDER, "src/texts/b.yaml": "", "src/texts/c.yaml": "" },
    });
    const place = { path: "src/main.ts", line: 3, column: 1, endLine: 3, endColumn: path.length + 1 };
    expect(filesOfRead(wiring, { places: [place], keys: [], role: "user" })).toEqual(files);
  });
});
