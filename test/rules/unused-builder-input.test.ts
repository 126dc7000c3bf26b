import rule from "../../rules/unused-builder-input/rule.js";
import { prose, testRule } from "../support/rules.js";
import { main } from "../support/samples.js";

const PROSE = prose("sample");

testRule(rule, {
  silent: {
    "a helper that reads the other field": main(`const goal = (input) => \`Do \${input.goal}.\`;
      const buildPrompt = (input) => \`${PROSE} \${input.root} \${goal(input)}\`;
      export const run = (root, goal) => buildPrompt({ root, goal });`),
    "a named object that the caller uses too":
      main(`const buildPrompt = (input) => \`${PROSE} Stay in \${input.root}.\`;
      export function run(root, goal) {
        const input = { root, goal };
        return [buildPrompt(input), input.goal];
      }`),
    "a bound field that gives another its default":
      main(`const buildPrompt = ({ home, root = home }) => \`${PROSE} Stay in \${root}.\`;
      export const run = (home) => buildPrompt({ home });`),
    "every field read": main(`const buildPrompt = (input) => \`${PROSE} Stay in \${input.root}.\`;
      export const run = (root) => buildPrompt({ root });`),
    "a field that is only tested":
      main(`const buildPrompt = (input) => \`${PROSE}\${input?.brief ? " Be brief." : ""}\`;
      export const run = (brief) => buildPrompt({ brief });`),
    "a renamed field": main(`const buildPrompt = ({ root: folder = "." }) => \`${PROSE} Stay in \${folder}.\`;
      export const run = (root) => buildPrompt({ root });`),
    "an object that is handed on": main(`import { describe } from "env";
      const buildPrompt = (input) => \`${PROSE} \${describe(input)}\`;
      export const run = (root) => buildPrompt({ root });`),
    "the rest of the fields":
      main(`const buildPrompt = ({ root, ...rest }) => \`${PROSE} \${root} \${JSON.stringify(rest)}\`;
      export const run = (root, goal) => buildPrompt({ root, goal });`),
    "a computed key": main(`const buildPrompt = (input, key) => \`${PROSE} \${input[key]}\`;
      export const run = (root, key) => buildPrompt({ root }, key);`),
    "a field read in a callback":
      main(`const buildPrompt = (input) => \`${PROSE} \${input.files.map((file) => input.root + file).join()}\`;
      export const run = (root, files) => buildPrompt({ root, files });`),
    "a parameter that is ignored on purpose": main(`const buildPrompt = (_input) => \`${PROSE}\`;
      export const run = (root) => buildPrompt({ root });`),
    "a function that is no builder": main(`export const SYSTEM_PROMPT = "${PROSE}";
      const area = (box) => box.width * box.height;
      export const run = () => area({ width: 1, height: 2, depth: 3 });`),
    "builders that share one call": main(`const planPrompt = (input) => \`${PROSE} Plan \${input.goal}.\`;
      const editPrompt = (input) => \`${PROSE} Edit \${input.file}.\`;
      export const run = (plan, goal, file) => (plan ? planPrompt : editPrompt)({ goal, file });`),
    "a caller in a test": main(`export const buildPrompt = (input) => \`${PROSE} Stay in \${input.root}.\`;`, {
      "src/main.test.ts": `import { buildPrompt } from "./main";
      buildPrompt({ root: ".", goal: "none" });`,
    }),
  },
  reports: {
    "a field that the pattern leaves out": main(
      `const buildPrompt = ({ root }) => \`${PROSE} Stay in \${root}.\`;
      export const run = (root, goal) => buildPrompt({ root, goal }); <<< unused-builder-input`,
      {},
      { message: /buildPrompt never reads goal/ },
    ),
    "a field that is bound and never used":
      main(`const buildPrompt = ({ root, goal }) => \`${PROSE} Stay in \${root}.\`;
      export const run = (root, goal) => buildPrompt({ root, goal }); <<< unused-builder-input`),
    "a field that the body binds and never uses": main(`function buildPrompt(input) {
        const { root, goal } = input;
        return \`${PROSE} Stay in \${root}.\`;
      }
      export const run = (root, goal) => buildPrompt({ root, goal }); <<< unused-builder-input`),
    "a method": main(`export class Agent {
        private buildPrompt(input) { return \`${PROSE} Stay in \${input.root}.\`; }
        run(root, goal) { return this.buildPrompt({ root, goal }); } <<< unused-builder-input
      }`),
    "a builder of another module that fills a file": main(
      `import { send } from "llm";
      import { build } from "./build";
      export const run = async (root, goal) => send({ system: await build("short", { root, goal }) }); <<< unused-builder-input`,
      {
        "src/build.ts": `import task from "./prompts/task.txt";
      export async function build(style, input) { return task.replace("{{root}}", () => input.root); }`,
        "src/prompts/task.txt": `${PROSE} Stay in {{root}}.`,
      },
    ),
    "an object that is named first": main(`const buildPrompt = (input) => \`${PROSE} Stay in \${input.root}.\`;
      export function run(root, goal) {
        const input = { root, goal }; <<< unused-builder-input
        return buildPrompt(input);
      }`),
    "a helper that reads only some of it": main(`const place = (input) => \`Stay in \${input.root}.\`;
      const buildPrompt = (input) => \`${PROSE} \${place(input)}\`;
      export const run = (root, goal) => buildPrompt({ root, goal }); <<< unused-builder-input`),
  },
});
