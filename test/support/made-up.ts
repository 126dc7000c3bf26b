function generator(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 8) % below;
  };
}

const WORDS = (
  "always check the file before you edit it and tell user why each test must run never guess a path when tool can " +
  "list them keep every answer short ask first if unsure read logs report errors plainly prefer small safe steps"
).split(" ");

/** A sentence of instruction words. Those of different seeds are unrelated. */
export function paragraph(seed: number, words = 30) {
  const next = generator(seed);
  return `You ${Array.from({ length: words - 1 }, () => WORDS[next(WORDS.length)]).join(" ")}.`;
}

/** The body of a credential, made at run time so that the repository holds nothing that looks like one. */
export function randomKey(length: number, alphabet = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz0123456789") {
  const next = generator(length);
  return Array.from({ length }, () => alphabet[next(alphabet.length)]).join("");
}

/** Prompt files under `src/prompts`, and a main module that uses them all. */
export function loaded(prompts: Record<string, string>) {
  const names = Object.keys(prompts);
  const imports = names.map((name, at) => `import p${at} from "./prompts/${name}";\n`);
  return {
    "src/main.ts": `${imports.join("")}export const all = () => [${names.map((_, at) => `p${at}`).join(", ")}];\n`,
    ...Object.fromEntries(names.map((name) => [`src/prompts/${name}`, prompts[name]!])),
  };
}
