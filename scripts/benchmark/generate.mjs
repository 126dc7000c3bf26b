// Repositories of a chosen size, the same on every run.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const SECTIONS_PER_PROMPT = 20;
const MODULES_PER_FEATURE = 25;

/** Sixty made-up words that depend on the seed alone. */
function paragraph(seed) {
  let state = seed * 7919 + 1;
  const next = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const word = () => Array.from({ length: 2 + next(2) }, () => "bdfgklmnprstvz"[next(14)] + "aeiou"[next(5)]).join("");
  return `You must ${Array.from({ length: 58 }, word).join(" ")}.`;
}

const numbers = (count) => Array.from({ length: count }, (_, index) => index);

function write(root, files) {
  for (const [path, text] of Object.entries({ "package.json": '{ "main": "src/main.ts" }', ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  for (const command of ["init -q", "add -A"]) execFileSync("git", command.split(" "), { cwd: root });
  return root;
}

/** A module that imports `name` from each specifier and uses them all. */
function importing(specifiers, use) {
  const imports = specifiers.map((specifier, index) => `import part${index} from "${specifier}";\n`);
  return `${imports.join("")}${use(specifiers.map((_, index) => `part${index}`).join(", "))}\n`;
}

/** Features, each of plain modules, two prompts and a router. */
export function withFiles(root, count) {
  const features = numbers(count / MODULES_PER_FEATURE);
  const files = {
    "src/main.ts": importing(
      features.map((n) => `./feature${n}/router.js`),
      (all) => `serve(${all});`,
    ),
  };
  for (const feature of features) {
    const folder = `src/feature${feature}`;
    const steps = numbers(MODULES_PER_FEATURE - 3);
    for (const step of steps) {
      const helpers = numbers(30).map((n) => `export const scale${n} = (value: number) => value * ${n} + ${step};\n`);
      files[`${folder}/step${step}.ts`] = `${helpers.join("")}export default scale1;\n`;
    }
    files[`${folder}/prompts/gpt.txt`] = paragraph(2 * feature);
    files[`${folder}/prompts/other.txt`] = paragraph(2 * feature + 1);
    files[`${folder}/router.ts`] = importing(
      ["./prompts/gpt.txt", "./prompts/other.txt", ...steps.map((step) => `./step${step}.js`)],
      () => 'export default function pick(modelId: string) {\n  return modelId.includes("gpt-") ? part0 : part1;\n}',
    );
  }
  return write(root, files);
}

/** Prompts of headed sections. One section in ten is a copy of one in the prompt before. */
export function withSections(root, count) {
  const prompts = numbers(count / SECTIONS_PER_PROMPT);
  const files = {
    "src/main.ts": importing(
      prompts.map((n) => `./prompts/p${n}.txt`),
      (all) => `send(${all});`,
    ),
  };
  for (const prompt of prompts) {
    const seeds = numbers(SECTIONS_PER_PROMPT).map((at) => prompt * SECTIONS_PER_PROMPT + at);
    files[`src/prompts/p${prompt}.txt`] = seeds
      .map((seed) => (seed % 10 === 0 && prompt > 0 ? seed - SECTIONS_PER_PROMPT + 1 : seed))
      .map((seed) => `# Topic ${seed}\n\n${paragraph(seed)}\n`)
      .join("\n");
  }
  return write(root, files);
}
