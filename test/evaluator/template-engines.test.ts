import { describe, expect, it } from "vitest";
import deadReplacement from "../../rules/dead-replacement/rule.js";
import unfilledPlaceholder from "../../rules/unfilled-placeholder/rule.js";
import { ts } from "../../src/frontend/compiler.js";
import { evaluateRoot } from "../../src/frontend/evaluator/evaluate-root.js";
import { describe as textOf } from "../../src/frontend/evaluator/values/text.js";
import type { Workspace } from "../../src/frontend/evaluator/workspace.js";
import { prose, testRule } from "../support/rules.js";
import { main } from "../support/samples.js";
import { explainer } from "./support.js";

const PROSE = prose("sample");
const IMPORTS = `import Handlebars from "handlebars"; import Mustache from "mustache"; import nunjucks from "nunjucks";
  import { ChatPromptTemplate, PromptTemplate } from "@langchain/core/prompts"; import * as llama from "llamaindex";`;

function rendered(expression: string, before = "") {
  const source = `${IMPORTS}\n${before}\nfunction build(input) { return ${expression}; }`;
  const file = ts.createSourceFile("src/main.ts", source, ts.ScriptTarget.Latest, true);
  const workspace = { resolve: () => undefined } as Partial<Workspace> as Workspace;
  return textOf(evaluateRoot(workspace, file.statements.at(-1)!, { follow: "all", carriers: new Set() }).result);
}

const handlebars = (template: string, data: string, before?: string) =>
  rendered(`Handlebars.compile(${JSON.stringify(template)})(${data})`, before);

describe("Handlebars", () => {
  it.each([
    ["{{a}} {{b.c}} {{none}}|{{{a}}}", '{ a: "<x>", b: { c: 0 } }', "&lt;x&gt; 0 |<x>"],
    ["{{#if a}}A{{else if b}}B{{else}}C{{/if}}{{#unless a}}!{{/unless}}", "{ a: [], b: 1 }", "B!"],
    ["top\n{{#if a}}\nin\n{{/if}}\n{{! gone }}\nend {{~a~}} .", "{ a: 1 }", "top\nin\nend1."],
    [
      "{{#each a}}{{@index}}{{this}}{{../b}}{{#unless @last}},{{/unless}}{{/each}}",
      '{ a: ["x", "y"], b: "-" }',
      "0x-,1y-",
    ],
    ["{{#each a as |value key|}}{{key}}:{{value}} {{/each}}", "{ a: { x: 1, y: 2 } }", "x:1 y:2 "],
    [
      "{{#each a}}x{{else}}none{{/each}} {{#with b}}{{c}}{{@root.d}}{{/with}}",
      "{ a: [], b: { c: 1 }, d: 2 }",
      "none 12",
    ],
    ["\\{{a}} {{lookup b c}}", '{ b: { k: "v" }, c: "k" }', "{{a}} v"],
    ["{{goal}} {{shout goal}}", "input", "‹input.goal› ‹shout goal›"],
  ])("renders %j", (template, data, text) => expect(handlebars(template, data)).toBe(text));

  it("runs the helpers and partials whose registration it sees", () => {
    const before = `Handlebars.registerHelper({ eq: (a, b) => a === b });
      Handlebars.registerHelper("any", function (...args) { const options = args.pop(); return args.some(Boolean) ? options.fn(this) : options.inverse(this); });
      Handlebars.registerPartial("sign", "by {{name}}");`;
    const template =
      '{{#if (eq a "x")}}X{{/if}} {{#any b a}}{{#any a}}{{#any b}}no{{else}}{{a}}{{/any}}{{/any}}{{/any}} {{> sign name=a}}';
    expect(handlebars(template, '{ a: "x", b: false }', before)).toBe("X x by x");
  });

  it("guards each block by its condition, through a pass that lays the lines out", () => {
    const explain = explainer({
      "src/main.ts": `import Handlebars from "handlebars";\nimport source from "./prompts/task.hbs";
        const template = Handlebars.compile(source);
        export const build = (model: string) => template({ eager: model.includes("gpt") }).split("\\n").map((line) => line.trimEnd()).join("\\n");`,
      "src/prompts/task.hbs": `${PROSE}\n{{#if eager}}\nKeep going.\n{{else}}\nStop early.\n{{/if}}`,
    });
    expect(explain("build").segments.map(({ text, line, condition }) => [text.trim(), line, condition])).toEqual([
      [PROSE, 1, "always"],
      ["Keep going.", 3, 'model.includes("gpt")'],
      ["Stop early.", 5, '!model.includes("gpt")'],
    ]);
  });
});

describe("other engines", () => {
  it.each([
    [
      'Mustache.render("{{#a}}{{b}}{{c}}{{/a}}{{^d}}!{{/d}}{{> p}}", { a: [{ b: 1 }, { b: 2 }], c: "-" }, { p: "{{c}}" })',
      "1-2-!-",
    ],
    ['nunjucks.renderString("{{ a.b }} {{ c | safe }}", { a: { b: 1 }, c: "<" })', "1 <"],
    ['PromptTemplate.fromTemplate("{a} {{b}} {c}").partial({ c: 2 }).format({ a: input.goal })', "‹input.goal› {b} 2"],
    [
      'ChatPromptTemplate.fromMessages([["system", "Be {a}."], ["human", "{b}"]]).formatMessages({ a: "brief", b: 1 })[0].content',
      "Be brief.",
    ],
    [`new llama.PromptTemplate({ template: '{a} as {"b": 1}' }).format({ a: 1 })`, '1 as {"b": 1}'],
  ])("renders %s", (expression, text) => expect(rendered(expression)).toBe(text));
});

const using = (slots: string, source: string, others = {}) =>
  main(`${IMPORTS}\nconst TASK_PROMPT = "${PROSE} ${slots.replace(/( <<<.*)?$/, '";$1')}\n${source}`, others);
const UNFILLED = " <<< unfilled-placeholder";

testRule(unfilledPlaceholder, {
  silent: {
    "data that is not known": using(
      "{goal}",
      "export const a = (data) => PromptTemplate.fromTemplate(TASK_PROMPT).format({ ...data });",
    ),
    "a value given beforehand": using(
      "{goal}",
      'export const a = () => new PromptTemplate({ template: TASK_PROMPT, partialVariables: { goal: "x" } }).format({});',
    ),
    "a slot under its own test": using(
      "{{#if goal}}{{goal}}{{/if}}",
      "export const a = () => Handlebars.compile(TASK_PROMPT)({});",
    ),
    "a slot that one caller leaves empty": using(
      "{{goal}}",
      "const t = Handlebars.compile(TASK_PROMPT);\nexport const a = () => t({});\nexport const b = (goal) => t({ goal });",
    ),
    "a helper that is registered elsewhere": using(
      "{{today}}",
      'import "./start";\nexport const a = () => Handlebars.compile(TASK_PROMPT)({});',
      {
        "src/start.ts": 'import Handlebars from "handlebars";\nHandlebars.registerHelper("today", () => "Monday");',
      },
    ),
    "a name that a helper assigns": using(
      "{{let 'step' 1}} {{step}} {{other 'turn'}} {{turn}}",
      `Handlebars.registerHelper("let", (name, value, options) => { options.data.root[name] = value; });
      export const a = () => Handlebars.compile(TASK_PROMPT)({});`,
    ),
    "a form that is the value of a slot": using(
      "{{form}}",
      `const FORM_PROMPT = "${prose("form")} {{headline}}";\nexport const a = () => TASK_PROMPT.replace("{{form}}", FORM_PROMPT);`,
    ),
  },
  reports: {
    "a chain that is given another name": using(
      `{goal}${UNFILLED}`,
      "export const a = (model, aim) => ChatPromptTemplate.fromMessages([['system', TASK_PROMPT]]).pipe(model).invoke({ aim });",
    ),
    "a slot that no caller supplies": using(
      `{{goal}}${UNFILLED}`,
      "export const a = () => Mustache.render(TASK_PROMPT, {});",
    ),
    "a template that is compiled by name, from a folder that another module works out": main(
      `import Handlebars from "handlebars";
      import { readFileSync } from "node:fs";
      import { FOLDER } from "./places";
      export class Shelf {
        private compiled = new Map();
        load() { for (const name of ["task"]) this.compiled.set(name, Handlebars.compile(readFileSync(\`\${this.folder ?? FOLDER}/\${name}.hbs\`, "utf8"))); }
        fill(name, data) { return this.compiled.get(name)(data); }
        task() { return this.fill("task", {}); }
      }`,
      {
        "src/places.ts": 'import { join } from "node:path";\nexport const FOLDER = join(resources(), "prompts");',
        "assets/prompts/task.hbs": `${PROSE}\nReach {{goal}}.${UNFILLED}`,
      },
    ),
    "a filler that throws": using(
      `{{goal}} {{limit}}${UNFILLED}`,
      `function fill(text, values) {
        const absent = text.match(/{{\\w+}}/g).map((slot) => slot.slice(2, -2)).filter((name) => !(name in values));
        if (absent.length > 0) throw new Error("Absent: " + absent.join(" "));
        return text.replace(/{{(\\w+)}}/g, (_, name) => values[name]);
      }
      export const a = (goal) => fill(TASK_PROMPT, { goal });`,
    ),
    "a Dotprompt slot that the schema lacks": main(
      'import { genkit } from "genkit";\nexport const a = genkit({}).prompt("task");',
      {
        "prompts/task.prompt": `---\ninput:\n  schema:\n    goal: string\n---\n${PROSE} {{history}} {{#each goal}}{{step}}{{/each}}\nReach {{aim}}.${UNFILLED}`,
      },
    ),
    "a Dotprompt input in single braces": main(
      'import { genkit } from "genkit";\nexport const a = genkit({}).prompt("task");',
      {
        "prompts/task.prompt": `---\ninput:\n  schema:\n    goal?: string\n---\n${PROSE} Use {other}.\nReach {goal}.${UNFILLED}`,
      },
    ),
  },
});

testRule(deadReplacement, {
  silent: {
    "a key that only a test reads": using(
      "{{#if strict}}Be exact.{{/if}}",
      "export const a = () => Handlebars.compile(TASK_PROMPT)({ strict: false });",
    ),
    "a key that a helper may read": using(
      "{{table rows}}",
      "export const a = (rows) => Handlebars.compile(TASK_PROMPT)({ rows, width: 3 });",
    ),
    "data that is shared": using(
      "{goal}",
      "const data = { goal: 1, more: 2 };\nexport const a = () => PromptTemplate.fromTemplate(TASK_PROMPT).format(data);",
    ),
  },
  reports: {
    "a key with no slot": using(
      "{goal}",
      "export const a = (goal, limit) => new llama.PromptTemplate({ template: TASK_PROMPT }).format({ goal, limit }); <<< dead-replacement",
    ),
  },
});
