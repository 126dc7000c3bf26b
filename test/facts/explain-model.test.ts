import { describe, expect, it } from "vitest";
import { explainModel } from "../../src/facts/explain-model.js";
import { type Case, factsOf } from "../support/rules.js";
import { arms, routing } from "../support/samples.js";

const routesOf = ({ files }: Case, id: string) => explainModel(factsOf(files), id).routes;
const names = (prompts: string[]) => prompts.map((prompt) => prompt.replace(/.*#/, "")).join();
const answers = (sample: Case, id: string) =>
  routesOf(sample, id).map(({ prompts, certain }) => names(prompts) + (certain ? "" : "?"));

const CHAIN = arms(`if (modelId.includes("gpt-4")) return A;
if (modelId.includes("claude")) return B;
if (modelId.includes("kimi-k2")) return C;`);

describe("a certain answer", () => {
  it("names the prompt, the line that chose it and the tests that failed before it", () => {
    expect(routesOf(CHAIN, "claude-opus-4")).toMatchObject([
      {
        router: "src/main.ts#pick",
        line: 4,
        prompts: ["src/main.ts#B"],
        certain: true,
        test: 'modelId.includes("claude")',
        failed: [{ line: 3, test: 'modelId.includes("gpt-4")' }],
      },
    ]);
  });

  it("fails every test on the way to the default", () => {
    const [route] = routesOf(CHAIN, "house-model");
    expect(route).toMatchObject({ line: 6, test: "otherwise" });
    expect(route.failed.map(({ line }) => line)).toEqual([3, 4, 5]);
  });

  it("leaves out the tests inside an arm that was not entered", () => {
    const nested = arms(`if (modelId.includes("gpt")) {
      if (modelId.includes("mini")) return A;
      return B;
    }`);
    expect(routesOf(nested, "kimi-k2")[0].failed.map(({ line }) => line)).toEqual([3]);
    expect(routesOf(nested, "gpt-5")[0].failed.map(({ line }) => line)).toEqual([4]);
  });

  it("says whether the id is known", () => {
    const facts = factsOf(CHAIN.files, { modelIds: ["gpt-4o"] });
    expect(["gpt-4o", "gpt-4p"].map((id) => explainModel(facts, id).known)).toEqual([true, false]);
  });

  it("is no prompt when no arm takes the id", () => {
    const partial = routing(`export function pick(modelId: string) {
      if (modelId.includes("gpt")) return A;
      if (modelId.includes("claude")) return B;
    }`);
    expect(routesOf(partial, "kimi-k2")).toMatchObject([{ prompts: [], certain: true }]);
  });

  it.each([
    'modelId.split("/").at(-1).startsWith("GPT")',
    'modelId.split("/")[0] === "openai"',
    'modelId.slice(modelId.indexOf("/") + 1).trim() === "GPT-5.2"',
    'modelId.replace(/^.*\\//, "").replaceAll(".", "-").endsWith("5-2")',
    "Number(modelId.match(/gpt-(\\d+)/i)?.[1]) >= 5",
    'parseFloat(/-(?<version>[\\d.]+)$/.exec(modelId)?.groups?.version ?? "0") > 5.1',
    'new Set(["gpt-5.2"]).has(modelId.toLowerCase().split("/").pop())',
    'modelId.toLowerCase().split(/[/-]/).includes("gpt")',
    'modelId.lastIndexOf("GPT") > 0',
  ])("follows %s", (test) => {
    const sample = arms(`if (${test}) return A;`);
    expect([answers(sample, "openai/GPT-5.2"), answers(sample, "meta/llama-4")]).toEqual([["A"], ["D"]]);
  });
});

describe("an uncertain answer", () => {
  const flagged = arms(`if (modelId.includes("gpt")) return options.mode === "plan" ? A : B;`);

  it("gives each alternative with its condition", () => {
    const routes = routesOf(flagged, "gpt-5");
    expect(Object.fromEntries(routes.map(({ prompts, condition }) => [names(prompts), condition]))).toEqual({
      A: 'options.mode === "plan"',
      B: 'options.mode !== "plan"',
    });
    expect(routes.map(({ certain }) => certain)).toEqual([false, false]);
  });

  it("is certain for an id that never meets the other input", () => {
    expect(answers(flagged, "kimi-k2")).toEqual(["D"]);
  });

  it("names the call that it cannot follow", () => {
    const routes = routesOf(
      arms(`if (isReasoner(modelId)) return A;\nif (modelId.includes("gpt")) return B;`),
      "gpt-5",
    );
    expect(routes.map(({ condition }) => condition).sort()).toEqual(["!isReasoner(modelId)", "isReasoner(modelId)"]);
  });

  it("does not run a catastrophic pattern", () => {
    const sample = arms(`if (/^(a+)+$/.test(modelId)) return A;\nif (modelId.includes("gpt")) return B;`);
    expect(answers(sample, `${"a".repeat(50)}!`).sort()).toEqual(["A?", "D?"]);
  });
});

describe("the input that holds the id", () => {
  it.each(["provider", "mode", "model.providerID", "agent.name"])("is not %s", (other) => {
    const sample = routing(`export const pick = (model, provider, mode, agent) =>
      ${other}.includes("gpt") ? A : model.api.id.includes("gpt") ? B : C;`);
    expect(answers(sample, "gpt-5").sort()).toEqual(["A?", "B?"]);
  });

  it("is told by its needles when its name says nothing", () => {
    const sample = routing(
      `export const pick = (x: string) => (x.includes("claude") ? A : x.includes("gpt") ? B : C);`,
    );
    expect(answers(sample, "gpt-5")).toEqual(["B"]);
  });

  it("can be a field of the router's own object", () => {
    const sample = routing(`export class Agent { prompt() { return this.model.includes("gpt") ? A : B; } }`);
    expect(answers(sample, "gpt-5")).toEqual(["A"]);
  });

  it("is absent from a router of modes, which gives no answer", () => {
    expect(answers(routing(`export const pick = (mode: string) => (mode === "plan" ? A : B);`), "plan")).toEqual([]);
  });
});

describe("a near miss", () => {
  it.each([
    ["Claude-Opus-4", { by: "case", needle: "claude", line: 4, prompts: ["src/main.ts#B"] }],
    ["kimi_k2", { by: "punctuation", needle: "kimi-k2", line: 5, prompts: ["src/main.ts#C"] }],
  ])("is shown for %s", (id, nearMiss) => {
    expect(routesOf(CHAIN, id)[0].nearMiss).toMatchObject(nearMiss);
  });

  it.each(["house-model", "Claude-kimi-k2"])("is not shown for %s", (id) => {
    expect(routesOf(CHAIN, id)[0].nearMiss).toBeUndefined();
  });
});

describe("a caller", () => {
  const bypassesOf = (caller: string) =>
    routesOf(
      routing(
        `export const pick = (modelId: string) => (modelId.includes("gpt") ? A : B);`,
        {},
        {
          "src/index.ts": `import { pick } from "./main";\nexport function system(agent, modelId) {\n${caller}\n}`,
        },
      ),
      "gpt-5",
    ).flatMap(({ bypasses }) => bypasses);

  it.each([
    ["return agent.prompt ? agent.prompt : pick(modelId);", "agent.prompt"],
    ["return !agent.prompt ? pick(modelId) : agent.prompt;", "agent.prompt"],
    ["return agent.prompt ?? pick(modelId);", "agent.prompt != null"],
    ["if (agent.prompt) return agent.prompt;\nreturn pick(modelId);", "agent.prompt"],
    ["if (agent.prompt) return agent.prompt;\nconst text = pick(modelId);\nreturn text;", "agent.prompt"],
    ["let text = agent.prompt;\nif (!text) text = pick(modelId);\nreturn text;", "text"],
  ])("skips the router in %s", (caller, condition) => {
    expect(bypassesOf(caller)).toMatchObject([{ path: "src/index.ts", condition }]);
  });

  it("that always asks the router is not listed", () => {
    expect(bypassesOf("return [pick(modelId), agent.prompt];")).toEqual([]);
  });
});

describe("two stages", () => {
  const staged = routing(
    `import { familyOf } from "./family";
    export const pick = (modelId: string) => ({ openai: A, google: B, other: C })[familyOf(modelId)];`,
    {},
    {
      "src/family.ts": `export function familyOf(modelId: string) {
        if (modelId.startsWith("gpt")) return "openai";
        if (modelId.startsWith("gemini")) return "google";
        return "other";
      }`,
    },
  );

  it("give one answer, with the family name and the first stage's failed tests", () => {
    const [route, ...others] = routesOf(staged, "gemini-3-pro");
    expect(others).toEqual([]);
    expect(route).toMatchObject({
      prompts: ["src/main.ts#B"],
      certain: true,
      stages: [{ router: "src/family.ts#familyOf", line: 3, name: "google" }],
    });
    expect(route.failed[0]).toMatchObject({ path: "src/family.ts", line: 2 });
  });

  it("show a near miss of the first stage", () => {
    expect(routesOf(staged, "Gemini-3-Pro")[0].nearMiss).toMatchObject({ path: "src/family.ts", line: 3, by: "case" });
  });
});

it("feeds no id to a parameter that holds the name of a family", () => {
  const source =
    'export const pick = (modelFamily: string) => (modelFamily === "claude" ? A : modelFamily === "gpt" ? B : C);';
  expect(routesOf(routing(source), "gpt-5")).toEqual([]);
});

it("names an arm after its function when that puts many prompts together", () => {
  const source = `const whole = () => [A, B, C, D].join("\\n");
    export const pick = (modelId: string) => (modelId.includes("gpt") ? whole() : D);`;
  expect(answers(routing(source), "gpt-5")).toEqual(["whole"]);
});

it("lets a return in finally replace the result", () => {
  const sample = arms(
    'try { if (modelId.includes("gpt")) return A; } finally { if (modelId.includes("5")) return B; }',
  );
  expect(["gpt-5", "gpt-4"].map((id) => answers(sample, id))).toEqual([["B"], ["A"]]);
});

it("asks a class of a registry only about the models that it claims, and lists the registry as a gap", () => {
  const sample = routing(`export class Resolver implements Claimant {
      static familyPrefixes = ["claude"];
      systemPrompt(modelId: string) { return modelId.includes("opus") ? A : B; }
    }`);
  expect(["claude-opus-4", "gpt-5"].map((id) => answers(sample, id))).toEqual([["A?"], []]);
  expect(factsOf(sample.files).model.gaps).toMatchObject([{ reason: expect.stringContaining("registry") }]);
});
