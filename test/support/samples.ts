import { type Case, prose } from "./rules.js";

/** A repository of `src/main.ts` and any other files. */
export const main = (source: string, others: Record<string, string> = {}, more: Omit<Case, "files"> = {}): Case => ({
  files: { "src/main.ts": source, ...others },
  ...more,
});

/** One line that declares the prompt constants A to D. */
export const PROMPTS = `const ${[..."ABCD"].map((name) => `${name} = "${prose(name)}"`).join(", ")};`;

/** A module that may choose among the prompts A to D. */
export const routing = (source: string, more: Omit<Case, "files"> = {}, others: Record<string, string> = {}) =>
  main(`${PROMPTS}\n${source}`, others, more);

/** The body of `pick(modelId)`, which starts on line 3 and gives D if it ends without a choice. */
export const arms = (body: string, more: Omit<Case, "files"> = {}, others: Record<string, string> = {}) =>
  routing(`export function pick(modelId: string, options: Options) {\n${body}\nreturn D;\n}`, more, others);

export const knowing = (...modelIds: string[]) => ({ settings: { modelIds } });

/** A module that has the prompt file `task`, with these words on its last line, and a package's `send`. */
export const withTemplate = (words: string, source: string, others: Record<string, string> = {}) =>
  main(`import { send } from "llm";\nimport task from "./prompts/task.txt";\n${source}`, {
    "src/prompts/task.txt": `${prose("task")}\n${words}\n`,
    ...others,
  });
