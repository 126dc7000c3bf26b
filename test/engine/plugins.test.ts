import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { listRules } from "../../src/engine/for-cli.js";
import { check, PromptwireError } from "../../src/index.js";
import * as library from "../../src/index.js";
import { agent, loading } from "../support/agent.js";
import { Sandbox, type Files } from "../support/sandbox.js";
import { todoRule } from "../support/todo-rule.js";

const rule = (id: string, body = 'return model.prompts.map(({ span }) => ({ span, message: "seen" }))') =>
  `{ id: "${id}", severity: "note", summary: "A rule", check({ model }) { ${body} } }`;

function run(source: string, files: Files = {}) {
  const box = new Sandbox({ ...agent(loading("base"), "base"), "plugin.mjs": source, ...files });
  return check({ root: box.root, cache: false, plugins: [box.path("plugin.mjs")] });
}

describe("plugins", () => {
  it("give one rule or several, which the configuration can name", async () => {
    expect((await run(`export default ${rule("one")}`)).findings).toMatchObject([{ rule: "one", severity: "note" }]);
    const config = { "promptwire.config.json": '{ "rules": { "one": "off", "two": "error" } }' };
    const { findings } = await run(`export default [${rule("one")}, ${rule("two")}]`, config);
    expect(findings).toMatchObject([{ rule: "two", severity: "error", path: "src/prompts/base.txt" }]);
  });

  it("are listed after the built-in rules, once each", async () => {
    const rules = await listRules([todoRule, todoRule]);
    expect(rules.slice(-2).map(({ id }) => id === "todo")).toEqual([false, true]);
  });

  it.each([
    ['throw new Error("no luck")', /failed to load: no luck/],
    ["export const rule = 1", /exports no rule/],
    ["export default 5", /is not an object/],
    [`export default ${rule("Bad Name")}`, /needs an "id"/],
    ['export default { id: "one", severity: "fatal" }', /needs a "severity"/],
    ['export default { id: "one", severity: "note", summary: "A rule" }', /needs a "check"/],
    [`export default ${rule("unused-suppression")}`, /id of another rule/],
    [`export default ${rule("one", 'throw "no luck"')}`, /"one".*failed: no luck/],
    [`export default ${rule("one", "")}`, /must yield or return/],
    [`export default ${rule("one", "return Promise.reject(new Error())")}`, /not be async/],
    [`export default ${rule("one", 'return [{ message: "no place" }]')}`, /needs a span/],
  ])("%s is refused by name", async (source, message) => {
    const error = await run(source).catch((thrown: unknown) => thrown);
    expect(error).toBeInstanceOf(PromptwireError);
    expect(String(error)).toMatch(message);
    expect(String(error)).toContain("plugin.mjs");
  });

  it.each(["rule-api.ts", ...readdirSync("src/rule-api").map((name) => `rule-api/${name}`)])(
    "can import from the package all that built-in rules get from %s",
    async (file) => expect({ ...library }).toMatchObject({ ...(await import(`../../src/${file}`)) }),
  );

  it("must be there", () => expect(listRules(["absent.mjs"])).rejects.toThrow(/absent.mjs is not a file/));
});
