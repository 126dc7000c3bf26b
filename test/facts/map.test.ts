import { expect, it } from "vitest";
import { mapOf } from "../../src/facts/map.js";
import { type Case, factsOf, prose } from "../support/rules.js";
import { arms, main, routing } from "../support/samples.js";

const modelIds = ["gpt-4o", "gpt-5", "gpt-5-mini", "claude-opus-4", "Claude-Haiku", "kimi-k2"];
const map = ({ files }: Case) => mapOf(factsOf(files, { modelIds }));
const rows = (sample: Case, router = "src/main.ts#pick") =>
  map(sample)
    .routers.find(({ id }) => id === router)!
    .routes.map(({ prompts, name, models }) => `${name ?? prompts.join().replace(/.*#/, "")} ${models}`);

it("lists prompts with their status and size", () => {
  const { prompts } = map(
    main(`import used from "./prompts/used.txt";\nexport const system = () => used;`, {
      "src/prompts/used.txt": "You are a terse agent",
      "src/prompts/spare.txt": prose("spare"),
    }),
  );
  expect(prompts.toSorted((a, b) => a.words - b.words)).toMatchObject([
    { id: "src/prompts/used.txt", status: "live", words: 5 },
    { id: "src/prompts/spare.txt", status: "dead" },
  ]);
});

it("tells a convention file that replaces the system prompt from one that adds to it", () => {
  const { prompts } = map(main("export {};", { ".pi/SYSTEM.md": prose("own"), "CLAUDE.md": prose("guest") }));
  expect(prompts.map(({ id, status, convention }) => [id, status, convention?.effect])).toEqual([
    [".pi/SYSTEM.md", "convention", "replaces"],
    ["CLAUDE.md", "convention", "adds"],
  ]);
});

it("gives each known id to exactly one row of a first-match table", () => {
  const sample = arms(`if (modelId.includes("gpt-5")) return A;
    if (modelId.includes("gpt")) return B;
    if (modelId.includes("claude")) return C;`);
  expect(rows(sample)).toEqual(["A 2", "B 1", "C 1", "D 2"]);
  expect(map(sample).routers[0].routes.map(({ line, condition }) => [line, condition])).toEqual([
    [3, 'modelId.includes("gpt-5")'],
    [4, 'modelId.includes("gpt")'],
    [5, 'modelId.includes("claude")'],
    [6, "otherwise"],
  ]);
});

it("counts an id in each row that it can take", () => {
  expect(rows(arms(`if (modelId.includes("gpt")) return options.legacy ? A : B;`))).toEqual(["A 3", "B 3", "D 3"]);
});

it("tells a dead route from one that no known id takes", () => {
  const { routers } = map(
    arms(`if (modelId.includes("gpt")) return A;
    if (modelId.includes("gpt-5")) return B;
    if (modelId.includes("glm")) return C;`),
  );
  expect(routers[0].routes.map(({ models, dead }) => [models, dead])).toEqual([
    [3, false],
    [0, true],
    [0, false],
    [3, false],
  ]);
});

it("feeds no ids to a router of modes", () => {
  const { routers } = map(routing(`export const pick = (mode: string) => (mode === "plan" ? A : B);`));
  expect(routers).toMatchObject([{ modelInputs: [], routes: [{ models: 0 }, { models: 0 }] }]);
});

it("shows both of two stages with the same counts", () => {
  const sample = routing(`const familyOf = (modelId: string) => (/claude/i.test(modelId) ? "anthropic" : "other");
    export const pick = (modelId: string) => (familyOf(modelId) === "anthropic" ? A : B);`);
  expect(rows(sample, "src/main.ts#familyOf")).toEqual(["anthropic 2", "other 4"]);
  expect(rows(sample)).toEqual(["A 2", "B 4"]);
});

it("lists a builder's segments in order", () => {
  const { builders } = map(
    main(`export function buildPrompt(tools: string) {
      const lines = ["${prose("built")}"];
      if (tools) lines.push(\`Tools: \${tools}\`);
      return lines.join("\\n");
    }`),
  );
  expect(builders[0].segments).toMatchObject([
    { line: 2, condition: "always" },
    { line: 3, condition: "tools", text: "Tools: ‹tools›" },
  ]);
});

it.each([
  ["isReasoner(modelId)", /isReasoner\(modelId\)/],
  ["/^(a+)+$/.test(modelId)", /too long/],
])("lists %s as a gap", (test, reason) => {
  const { gaps } = map(arms(`if (${test}) return A;\nif (modelId.includes("gpt")) return B;`));
  expect(gaps).toContainEqual({ path: "src/main.ts", line: 3, reason: expect.stringMatching(reason) });
});
