import type { Files } from "./sandbox.js";

/** The main module of an agent that sends these prompts of `src/prompts` to every model. */
export const loading = (...names: string[]) =>
  names.map((name) => `import ${name} from "./prompts/${name}.txt";\n`).join("") +
  `export const system = () => [${names.join(", ")}].join("\\n");\n`;

/** The main module of an agent that chooses by the model id; each arm is a test and a prompt's name. */
export function routing(arms: [test: string, name: string][], otherwise: string) {
  const names = new Set([...arms.map(([, name]) => name), otherwise]);
  return [
    ...[...names].map((name) => `import ${name} from "./prompts/${name}.txt";`),
    "export function pick(modelId: string, offline: boolean) {",
    ...arms.map(([test, name]) => `  if (${test}) return ${name};`),
    `  return ${otherwise};`,
    "}\n",
  ].join("\n");
}

/** Prompt text that shares nothing with that of another name, so that it is neither a copy nor a rename of it. */
export const uniqueProse = (name: string) =>
  `You are ${name}. ${["Always", "Never", "Do not", "You must", "Prefer to", "You should"]
    .map((start, step) => `${start} ${name}${step} the ${name} files.`)
    .join(" ")}\n`;

/** A repository with this main module and a prompt file for each name. */
export const agent = (main: string, ...names: string[]): Files => ({
  "package.json": '{ "name": "agent", "type": "module", "main": "src/main.ts" }\n',
  "src/main.ts": main,
  ...Object.fromEntries(names.map((name) => [`src/prompts/${name}.txt`, uniqueProse(name)])),
});

export const places = (findings: { path: string; line: number }[]) =>
  findings.map(({ path, line }) => `${path}:${line}`);
