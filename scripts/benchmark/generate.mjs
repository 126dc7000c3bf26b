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
function withFiles(root, count) {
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
function withSections(root, count) {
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

const promptFiles = (count) => Object.fromEntries(numbers(count).map((n) => [`src/prompts/p${n}.txt`, paragraph(n)]));
const sending = (specifiers) => importing(specifiers, (all) => `send(${all});`);

/** One module imports every prompt. */
function withImports(root, count) {
  return write(root, {
    ...promptFiles(count),
    "src/main.ts": sending(numbers(count).map((n) => `./prompts/p${n}.txt`)),
  });
}

/** Each import misspells a prompt that is there. */
function withBrokenImports(root, count) {
  return write(root, {
    ...promptFiles(count),
    "src/main.ts": sending(numbers(count).map((n) => `./prompts/q${n}.txt`)),
  });
}

/** Each prompt has a module of its own. */
function withModules(root, count) {
  const modules = numbers(count).map((n) => [`src/prompts/p${n}.ts`, `export default "${paragraph(n)}";\n`]);
  return write(root, {
    ...Object.fromEntries(modules),
    "src/main.ts": sending(numbers(count).map((n) => `./prompts/p${n}.js`)),
  });
}

function withDeadConstants(root, count) {
  return write(root, {
    "src/main.ts": numbers(count)
      .map((n) => `const PROMPT_${n} = "${paragraph(n)}";\n`)
      .join(""),
  });
}

/** A router in which the last match wins. */
function withArms(root, count) {
  const arms = numbers(count).map((n) => `  if (modelId.includes("m${n}-")) prompt = part${n};\n`);
  const router = () =>
    `export function pick(modelId: string) {\n  let prompt = part0;\n${arms.join("")}  return prompt;\n}`;
  return write(root, {
    ...promptFiles(count),
    "src/main.ts": importing(
      numbers(count).map((n) => `./prompts/p${n}.txt`),
      router,
    ),
  });
}

/** Each slot of one template is filled in an `if` and in its `else`. */
function withSlots(root, count) {
  const fill = (n, value) => `text = text.replace("{{slot${n}}}", "${value}");`;
  const steps = numbers(count).map((n) => `  if (options.flag${n}) ${fill(n, "on")}\n  else ${fill(n, "off")}\n`);
  const builder = () => `export function build(options) {\n  let text = part0;\n${steps.join("")}  return text;\n}`;
  return write(root, {
    "src/prompts/system.txt": `${paragraph(0)}\n${numbers(count)
      .map((n) => `Setting ${n} is {{slot${n}}}.\n`)
      .join("")}`,
    "src/main.ts": importing(["./prompts/system.txt"], builder),
  });
}

/** Each is measured at its size and at ten times that. */
export const SHAPES = [
  { unit: "files", generate: withFiles, size: 1000 },
  { unit: "sections", generate: withSections, size: 1000 },
  { unit: "imports in one module", generate: withImports, size: 400 },
  { unit: "broken imports", generate: withBrokenImports, size: 200 },
  { unit: "modules of one prompt", generate: withModules, size: 400 },
  { unit: "dead constants", generate: withDeadConstants, size: 400 },
  { unit: "last-match arms", generate: withArms, size: 100 },
  { unit: "slots filled both ways", generate: withSlots, size: 6 },
];
