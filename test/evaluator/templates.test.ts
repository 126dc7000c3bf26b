import { expect, it } from "vitest";
import { factsOf, prose } from "../support/rules.js";
import type { Files } from "./support.js";

const modelOf = (main: string, others: Files = {}) =>
  factsOf({
    "src/main.ts": `import PAGE from "./prompts/page.txt";\n${main}`,
    "src/prompts/page.txt": `${prose("page")} Open {{path}}.`,
    ...others,
  }).model;

it.each([
  ["a Map", "const kept = new Map();", "kept.get(key)", "kept.set(key, text)"],
  ["an object", "const kept = {};", "kept[key]", "kept[key] = text"],
  ["a variable", "let kept;", "kept", "kept = text"],
])("leaves no slot open in a template that is cached in %s", (_, cache, read, write) => {
  const { slots } = modelOf(`${cache}
    export function pagePrompt(key, path) {
      let text = ${read};
      if (!text) { text = PAGE; ${write}; }
      return text.replaceAll("{{path}}", () => path);
    }`);
  expect(slots).toEqual([]);
});

it("does not take the value of a slot for a template", () => {
  const { slots } = modelOf(
    `import FORM from "./prompts/form.txt";
    export const pagePrompt = () => PAGE.replace("{{path}}", () => FORM).replace("{{other}}", "");`,
    { "src/prompts/form.txt": `${prose("form")} {{yourAnswer}}` },
  );
  expect(slots).toEqual([]);
});

it.each([
  ["is not sure to miss text that a subclass overrides", "page() { return PAGE + ' {{shell}}'; }", false],
  ["is sure to miss text that no subclass overrides", "other() {}", true],
])("a needle %s", (_, member, fullyKnown) => {
  const { replacements } = modelOf(
    `import "./heir.js";
    export class Agent {
      page() { return PAGE; }
      prompt() { return this.page().replace("{{shell}}", "sh"); }
    }`,
    {
      "src/heir.ts": `import { Agent } from "./main.js"; export class Heir extends Agent { ${member.replace("PAGE", "super.page()")} }`,
    },
  );
  expect(replacements[0]).toMatchObject({ matched: false, fullyKnown });
});

it("lists a gap where a helper that is handed a prompt is too large to follow", () => {
  const steps = Array.from({ length: 200 }, (_, at) => `if (on[${at}]) text = text.trim();`).join("\n");
  const { gaps } = modelOf(`function polish(text, on) { ${steps} return text; }
    export const pagePrompt = (on) => polish(PAGE, on);`);
  expect(gaps).toMatchObject([{ reason: expect.stringMatching(/^polish .* too large/) as string }]);
});
