import { describe, expect, it } from "vitest";
import { inventoryOf } from "../support/discovery.js";
import { prose } from "../support/prose.js";

const promptsIn = (code: string, path = "src/main.ts") => inventoryOf({ [path]: code }).prompts;
const namesIn = (code: string, path?: string) =>
  promptsIn(code, path).map(({ id, kind }) => `${kind} ${id.split("#")[1]}`);
const text = JSON.stringify(prose("any"));

describe("prompts in source", () => {
  it.each([
    ["a constant that addresses a model", `const greeting = ${text};`, ["constant greeting"]],
    [
      "a short constant with a telling name",
      'const RESUME_PROMPT = "Continue from the last line";',
      ["constant RESUME_PROMPT"],
    ],
    [
      "another language under a telling name",
      'const SYSTEM_PROMPT = "Du bist ein hilfreicher Assistent und antwortest immer kurz, höflich und ohne jede Vorrede.";',
      ["constant SYSTEM_PROMPT"],
    ],
    ["Chinese", 'const a = "你是一个翻译助手，请把收到的每一句话翻译成英文。";', ["constant a"]],
    [
      "each value of a table",
      `const BY_ROLE = { a: ${text}, b: ${text} };`,
      ["constant BY_ROLE.a", "constant BY_ROLE.b"],
    ],
    [
      "rows with the same key",
      `const rows = [{ text: ${text} }, { text: ${text} }];`,
      ["constant rows.text", "constant rows.text~2"],
    ],
    [
      "an object with a template",
      'const infill = { template: "<fim_prefix>{{a}}<fim_suffix>{{b}}", stop: ["<fim_middle>"] };',
      ["constant infill"],
    ],
    [
      "a builder",
      `function lines() { const all = [${text}]; all.push("More"); return all.join("\\n"); }`,
      ["builder lines"],
    ],
    ["a wrapped builder", `const go = traced("go", function* () { yield ${text}; });`, ["builder go"]],
    ["a method", `class Coach { brief() { return ${text}; } }`, ["builder Coach.brief"]],
    ["a namespace member", `export namespace Space { export const A = ${text}; }`, ["constant A"]],
    ["a default export", `export default ${text};`, ["constant default"]],
  ])("finds %s", (_, code, names) => expect(namesIn(code)).toEqual(names));

  it.each([
    ["a terminal question", 'const OVERWRITE_PROMPT = "Do you want to replace the file that is there? (y/N)";'],
    ["a request for input", 'const keyPrompt = "Enter the key that you were sent by mail";'],
    ["a message about a prompt", 'const PROMPT_TOO_LONG = "Your message is too long to send.";'],
    [
      "steps for a person",
      'const nextInstructions = "Use the link that we sent to sign in to your account, and then come back to this window.";',
    ],
    ["a notice that starts like a persona", 'const notice = "You are about to delete every file in this folder.";'],
    ["an error", `function fail() { throw new Error(${text}); }`],
    ["a log line", `function note() { console.warn(${text}); }`],
    [
      "a query",
      'const findPrompt = "SELECT id, body FROM prompts WHERE owner is not null and body is not null and it is new";',
    ],
    ["stop tokens", 'const stops = ["<fim_prefix>", "<fim_suffix>"];'],
    ["a comment", `// const A = ${text};`],
  ])("passes over %s", (_, code) => expect(namesIn(code)).toEqual([]));

  it("tells a JSX prompt from a chat interface", () => {
    const prompt = `class Rules extends PromptElement { render() { return <>Keep each reply short &amp; plain,\n whatever is asked.<br />Work in {this.props.folder}.</>; } }`;
    expect(promptsIn(prompt, "src/a.tsx")).toMatchObject([
      {
        kind: "component",
        text: "Keep each reply short & plain, whatever is asked.\nWork in ‹this.props.folder›.",
        sourceLines: [1, 2],
      },
    ]);
    expect(namesIn(`const Chat = () => <div><UserMessage />${prose("chat")}</div>;`, "src/a.tsx")).toEqual([]);
  });

  it("passes over translations", () => expect(namesIn(`const a = ${text};`, "src/locales/en.ts")).toEqual([]));
});

describe("the text of a prompt in source", () => {
  it("maps each line to the source line that it starts on", () => {
    const code = [
      "export function buildPrompt(kind) {",
      '  const lines = ["## Role", "You are a careful assistant.\\nBe brief, " +',
      '    "always.", ""];',
      '  if (kind === "not text here") lines.push(`Work in ${kind.folder},',
      "and nowhere else.`);",
      '  return lines.join("\\n");',
      "}",
    ].join("\n");
    expect(promptsIn(code)).toMatchObject([
      {
        text: "## Role\nYou are a careful assistant.\nBe brief, always.\n\nWork in ‹kind.folder›,\nand nowhere else.",
        sourceLines: [2, 2, 2, 3, 4, 5],
      },
    ]);
  });

  it("leaves a nested prompt's text to that prompt", () => {
    const [outer, inner] = promptsIn(
      `export function f() { const b = "${prose("inner")}"; return "${prose("outer")}" + b; }`,
    );
    expect([outer?.text, inner?.text]).toEqual([`${prose("outer")}‹b›`, prose("inner")]);
    expect(inner?.owner?.name).toBe("f");
  });

  it("is read from a concatenation of 10,000 terms", () => {
    const [prompt] = promptsIn(`export const A = ${text}${' + " and more"'.repeat(10_000)};`);
    expect(prompt?.text).toBe(prose("any") + " and more".repeat(10_000));
  });
});

describe("suppression comments", () => {
  it("are read from comments, and not from strings or JSX text", () => {
    const code = [
      "// promptwire-ignore one: kept: for now",
      "/* promptwire-ignore two */",
      "const a = `\n// promptwire-ignore three: no`, b = <p>// promptwire-ignore four: no</p>;",
    ].join("\n");
    const found = inventoryOf({ "src/a.tsx": code }).suppressions.map(({ rule, reason, span }) => [
      span.line,
      rule,
      reason,
    ]);
    expect(found).toEqual([
      [1, "one", "kept: for now"],
      [2, "two", ""],
    ]);
  });
});

it("an object whose template function keeps its text in a local is one prompt", () => {
  const main = `export const filler = { template: (code) => { const rules = "${prose("filler")}"; return rules + code; } };`;
  expect(inventoryOf({ "src/main.ts": main }).prompts.map(({ id }) => id)).toEqual(["src/main.ts#filler"]);
});

it("the prefilter looks past the first field of a list of records", () => {
  const table = `export const INSTRUCTION_TEMPLATES = [
  {
    prefix: "embed",
    template: "Given a question from a reader, find the notes and the documents that answer it best"
  }
];`;
  expect(namesIn(table)).toEqual(["constant INSTRUCTION_TEMPLATES"]);
});
