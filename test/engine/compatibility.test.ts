import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { check } from "../../src/index.js";
import { Sandbox } from "../support/sandbox.js";

const files = {
  "package.json": '{ "name": "agent", "type": "module", "main": "src/main.ts" }',
  "src/main.ts": `
    import base from "./prompts/base.txt";
    import five from "./prompts/five.txt";
    import gone from "./prompts/gone.txt";
    export function pick(modelId: string) {
      if (modelId.includes("gpt")) return base;
      if (modelId.includes("gpt-5")) return five;
      return base;
    }
    export const fallback = () => gone;
    // promptwire-ignore missing-prompt: generated
    export const greeting = () => base.replace("{{user}}", "friend");
  `,
  "src/prompts/base.txt": "You are a careful reviewer. Always read the whole diff before you comment on it.",
  "src/prompts/five.txt": "You are a terse planner. Never write code; list the steps and then stop.",
  "src/prompts/old.txt": "You are a patient tutor. Do not give the answer away, and ask one question at a time.",
};
const rules = ["dead-replacement", "missing-prompt", "shadowed-route", "unreferenced-prompt", "unused-suppression"];

// Users' baselines and code-scanning alerts hold these values. If this fails, mend the code, not the expectation.
it("writes the baseline that the first release wrote", async () => {
  const box = new Sandbox(files);
  const baseline = box.path("baseline.json");
  await check({ root: box.root, cache: false, rules, baseline, updateBaseline: true });
  expect(readFileSync(baseline, "utf8")).toMatchInlineSnapshot(`
    "{
      "version": 1,
      "findings": [
        {"path":"src/main.ts","rule":"dead-replacement","fingerprint":"d9f4351cc358a248"},
        {"path":"src/main.ts","rule":"missing-prompt","fingerprint":"ac045d8bfb55915e","anchor":"ac045d8bfb55915e"},
        {"path":"src/main.ts","rule":"shadowed-route","fingerprint":"0d5dc123f13b0f33"},
        {"path":"src/main.ts","rule":"unused-suppression","fingerprint":"f4984e914a34744c"},
        {"path":"src/prompts/old.txt","rule":"unreferenced-prompt","fingerprint":"3f0691e8951fc03d","anchor":"bcb96c04f4d0ade6"},
        null
      ]
    }
    "
  `);
  expect((await check({ root: box.root, cache: false, rules, baseline })).findings).toEqual([]);
});
