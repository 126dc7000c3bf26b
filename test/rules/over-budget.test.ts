import rule from "../../rules/over-budget/rule.js";
import { type Case, testRule } from "../support/rules.js";
import { main } from "../support/samples.js";

const MARK = " <<< over-budget";

function sending(fields: string, maxTokens: Record<string, number>, mark = ""): Case {
  const source = `import { generateText, tool } from "ai";
    const LONG = "You are a reviewer. ${"Read the whole file before you comment on it. ".repeat(30)}";
    const SHORT = "You are a reviewer. Be brief.";
    export const ask = (model: string, prompt: string, options: { full?: boolean }) => generateText({ model, prompt, ${fields} });${mark}`;
  return main(
    source,
    {},
    { settings: { modelIds: ["big-1", "a-mini", "b-mini"], maxTokens: Object.entries(maxTokens) } },
  );
}

testRule(rule, {
  silent: {
    "no setting": sending("system: LONG", {}),
    "within the budget": sending("system: LONG", { "*": 1000 }),
    "a key that matches no id": sending("system: LONG", { "*-nano": 10 }),
    "an earlier key gives more room": sending("system: LONG", { "*": 1000, "*-mini": 10 }),
    "the small models get the short text": sending('system: model.endsWith("-mini") ? SHORT : LONG', { "*-mini": 100 }),
    "text that is off by default": sending("system: options.full ? LONG : SHORT", { "*": 100 }),
  },
  reports: {
    "once for all models over it": {
      ...sending("system: LONG", { "*-mini": 100, "*": 1000 }, MARK),
      message: /sends about \d+ tokens to "a-mini", and the budget for "\*-mini" is 100/,
    },
    "an id that only the setting names": { ...sending("system: LONG", { house: 100 }, MARK), witness: "house" },
    "a tool's description": sending(
      "system: SHORT, tools: { review: tool({ description: LONG, inputSchema: {} }) }",
      { "*": 100 },
      MARK,
    ),
  },
});
