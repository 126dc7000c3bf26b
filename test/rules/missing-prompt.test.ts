import { expect, it } from "vitest";
import rule from "../../rules/missing-prompt/rule.js";
import { factsOf, prose, testRule, type Case } from "../support/rules.js";

const MARK = " <<< missing-prompt";
const main = (code: string, others: Case["files"] = {}): Case => ({
  files: { "src/main.ts": code, "src/prompts/answer.txt": prose("any"), ...others },
});
const GONE = 'join(__dirname, "prompts", "gone.txt")';
const READ = "readFileSync(join(__dirname, `prompts/${step}.txt`))";
const STEP = 'type Step = "answer" | "gone";';

testRule(rule, {
  silent: {
    "a read whose then has a second argument": main(`readFile(${GONE}).then(send, () => "");`),
    "a member that is dealt with first": main(
      `${STEP} export const f = (step: Step) => (step === "gone" ? "" : ${READ});`,
    ),
    "a member that an assertion may rule out": main(
      `${STEP} export function f(step: Step) { check(step); return ${READ}; }`,
    ),
    "a member that no caller gives": main(`${STEP} const f = (step: Step) => ${READ}; f("answer");`),
    "a type none of whose members is a file": main(`export const f = (step: "x" | "y") => ${READ};`),
    "a member whose absence is expected": main(
      `${STEP} export function f(step: Step) { try { return ${READ}; } catch {} }`,
    ),
    "one file whose absence is logged": main(`try { readFileSync(${GONE}); } catch (error) { console.warn(error); }`),
    "a file that is there": main('import a from "./prompts/answer.txt?raw";'),
    "a read in a try": main(`try { readFileSync(${GONE}); } catch {}`),
    "a read with a catch": main(`readFile(${GONE}).catch(() => "");`),
    "a read behind an existence test": main(
      `function f() { const at = ${GONE}; if (!existsSync(at)) return; return readFileSync(at); }`,
    ),
    "a helper that is only called in a try": main(`const read = () => readFileSync(${GONE}); try { read(); } catch {}`),
    "a dynamic import in a try": main('try { await import("./prompts/gone.txt"); } catch {}'),
    "a fallback path": main(`export const f = (given) => readFileSync(given ?? ${GONE});`),
    "a path with a run-time part": main("export const f = (n) => readFileSync(`${__dirname}/prompts/${n}.txt`);"),
    "a file that the code writes": main(`writeFileSync(${GONE}, ""); readFileSync(${GONE});`),
    "a file that git ignores": main('import a from "./prompts/gone.txt";', { ".gitignore": "gone.*" }),
    "the user's home": main('readFileSync(join(homedir(), "prompts", "gone.txt"));'),
    "the user's project": main(
      'readFileSync(join(process.cwd(), ".tool", "prompts", "gone.txt")); readFileSync("SYSTEM.md");',
    ),
    "a path written for the place of the built file": main('readFileSync(join(__dirname, "../prompts/answer.txt"));'),
    "a file of a package": main('import a from "kit/prompts/gone.txt";'),
    "a file that is no prompt": main(
      'import a from "../CHANGELOG.md"; readFileSync(join(__dirname, "../version.txt"));',
    ),
    "a comment": main('/* import a from "./prompts/gone.txt"; */'),
    "a test": main("", { "test/a.test.ts": 'import a from "../src/prompts/gone.txt";' }),
  },
  reports: {
    "a member of a union type": {
      ...main(`${STEP}\nexport const f = (step: Step) => ${READ};${MARK}`),
      message: /the type of this name allows it/,
    },
    "a member of an enum, whose absence is only logged": {
      ...main(
        `enum Step { A = "answer", B = "gone" }\nexport function f(step: Step) {\ntry { return ${READ}; }${MARK}\ncatch (error) { log.warn(error); } }`,
      ),
      message: /the model goes without/,
    },
    "a name that a caller in another module gives": main(
      `import * as texts from "./load";\ntexts.load("answer");\ntexts.load("gone");${MARK}`,
      {
        "src/load.ts": `export const load = (step: string) => ${READ};`,
      },
    ),
    "a reader under another name": main(`import { readFileSync as slurp } from "node:fs";\nslurp(${GONE});${MARK}`),
    "an import": {
      ...main(`import a from "./prompts/gone.txt";${MARK}`),
      message: /src\/prompts\/gone.txt does not exist/,
    },
    "an import in another letter case": {
      ...main(`import a from "./Prompts/answer.txt";${MARK}`),
      message: /letter case/,
    },
    "an import through an alias": main(`import a from "@/prompts/gone.txt";${MARK}`, {
      "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    }),
    "a read": main(`readFileSync(${GONE});${MARK}`),
    "a read from the working folder": main(`readFileSync("src/prompts/gone.txt", "utf8");${MARK}`),
    "one call of a helper": main(
      `const load = (n) => Bun.file(\`\${import.meta.dir}/prompts/\${n}.txt\`).text();\nload("answer");\nload("gone");${MARK}`,
    ),
  },
});

it.each(["./prompts/anwser.txt", "./prompts/answer.md", "./answer.txt"])(
  "suggests the nearest file to %s",
  (specifier) => {
    const [report] = rule.check(factsOf(main(`import a from "${specifier}";`).files));
    expect(report?.help).toContain("did you mean src/prompts/answer.txt?");
  },
);

it("finds the nearest among many files, wherever the slip is", () => {
  const others = Object.fromEntries(
    Array.from({ length: 200 }, (_, at) => [`src/prompts/step-${at}.txt`, prose("any")]),
  );
  const code = 'import a from "./prompts/znswer.txt";\nimport b from "./prompts/answez.txt";';
  const helps = Array.from(rule.check(factsOf(main(code, others).files)), ({ help }) => help);
  expect(helps).toEqual(Array(2).fill(expect.stringContaining("did you mean src/prompts/answer.txt?")));
});
