import rule from "../../rules/unexpected-route/rule.js";
import { prose, testRule } from "../support/rules.js";
import { arms, main, routing } from "../support/samples.js";

const PROSE = prose("sample");
const pin = (id: string, name: string) => ({ settings: { expect: { [id]: `src/main.ts#${name}` } } });

testRule(rule, {
  silent: {
    "no pins": arms('if (modelId.includes("gpt")) return A;'),
    "the expected arm": arms('if (modelId.includes("gpt")) return A;', pin("gpt-5", "A")),
    "the expected default": arms('if (modelId.includes("gpt")) return A;', pin("house-model", "D")),
    "an answer that depends on a flag": arms(
      'if (modelId.includes("gpt")) return options.legacy ? B : A;',
      pin("gpt-5", "A"),
    ),
    "an answer that depends on an unknown call": arms(
      'if (resolveAlias(modelId).includes("gpt")) return A;',
      pin("house-model", "A"),
    ),
    "a pattern whose ids all get the prompt": arms('if (modelId.includes("gpt")) return A;', pin("gpt-5*", "A")),
    "an id of a pattern that an earlier or exact key claims": arms(
      'if (modelId.includes("mini")) return B; if (modelId.includes("gpt")) return A;',
      {
        settings: {
          modelIds: ["gpt-5", "gpt-5-mini", "gpt-mini-2"],
          expect: { "*-mini": "B", "gpt*": "A", "gpt-mini-2": "B" },
        },
      },
    ),
    "one of several prompts": arms('if (modelId.includes("gpt")) return [A, B];', pin("gpt-5", "B")),
    "a second router for something else": routing(
      `export const system = (modelId: string) => (modelId.includes("gpt") ? A : B);
      export const title = (modelId: string) => (modelId.includes("claude") ? C : D);`,
      pin("gpt-5", "A"),
    ),
    "an id with a provider in front": arms(
      'if (modelId.split("/").pop()!.toLowerCase().startsWith("gpt")) return A;',
      pin("openai/GPT-5", "A"),
    ),
  },
  reports: {
    "an alias that falls to the default": routing(
      `export function pick(modelId: string) {
        if (modelId.includes("gpt")) return A;
        return B; <<< unexpected-route
      }`,
      { ...pin("house-model", "A"), witness: "house-model" },
    ),
    "an earlier arm": arms(
      `if (modelId.includes("mini")) return A; <<< unexpected-route
      if (modelId.includes("gpt")) return B;`,
      { ...pin("gpt-5-mini", "B"), message: /gets .*A, but the configuration expects .*B/ },
    ),
    "a pattern, once for the arm that takes its ids": arms(
      `if (modelId.includes("mini")) return A; <<< unexpected-route
      if (modelId.includes("gpt")) return B;`,
      {
        settings: { modelIds: ["gpt-5", "x/gpt-5-mini", "gpt-4-mini"], expect: { "*gpt-*": "B" } },
        witness: "x/gpt-5-mini",
      },
    ),
    "a pattern that matches nothing": main(
      `export const SYSTEM_PROMPT = "${PROSE}";`,
      { "promptwire.config.json": '{ "expect": { "zzz*": "SYSTEM_PROMPT" } } <<< unexpected-route' },
      { message: /matches no known id/ },
    ),
    "a row of a table": routing(
      `const TABLE = [
        { pattern: /mini/, text: A }, <<< unexpected-route
        { pattern: /gpt/, text: B },
      ];
      export const pick = (modelId: string) => TABLE.find(({ pattern }) => pattern.test(modelId))?.text ?? C;`,
      pin("gpt-5-mini", "B"),
    ),
    "a prompt that no router gives": arms(
      'if (modelId.includes("gpt")) return A; <<< unexpected-route',
      pin("gpt-5", "C"),
    ),
    "a pin with no router to check": main(
      `export const SYSTEM_PROMPT = "${PROSE}";`,
      { "promptwire.config.json": '{ "expect": { "gpt-5": "src/main.ts#SYSTEM_PROMPT" } } <<< unexpected-route' },
      { message: /cannot be checked/ },
    ),
  },
});
