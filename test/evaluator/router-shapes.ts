import { type Files, withPrompts } from "./support.js";

/** A test of `id`, and the prompt that it gives. */
export type Arm = { test: string; prompt: string };
type Shape = (arms: Arm[]) => Files;

const each = (arms: Arm[], write: (arm: Arm, at: number) => string, between = "\n") => arms.map(write).join(between);
const returns = (arms: Arm[]) => `${each(arms, ({ test, prompt }) => `if (${test}) return ${prompt};`)}\nreturn Z;`;
const pick = (body: string, before = "", others?: Files) =>
  withPrompts(`${before}\nexport function pick(id: string) {\n${body}\n}`, others);
const rows = (arms: Arm[]) =>
  `const ROUTES = [\n${each(arms, ({ test, prompt }) => `{ matches: (id: string) => ${test}, prompt: ${prompt} },`)}\n];`;
const family = (arms: Arm[], name = (prompt: string) => `"f${prompt}"`) =>
  `export function familyOf(id: string) {\n${each(arms, ({ test, prompt }) => `if (${test}) return ${name(prompt)};`)}\nreturn ${name("Z")};\n}`;
const prompts = (arms: Arm[]) => [...new Set(arms.map(({ prompt }) => prompt))];
const cases = (arms: Arm[], name: (prompt: string) => string) =>
  `switch (familyOf(id)) {\n${prompts(arms)
    .map((prompt) => `case ${name(prompt)}: return ${prompt};`)
    .join("\n")}\ndefault: return Z;\n}`;
const enumOf = (arms: Arm[], value: (prompt: string) => string) =>
  `enum Family { ${[...prompts(arms), "Z"].map((prompt) => `Of${prompt}${value(prompt)}`).join(", ")} }\n` +
  family(arms, (prompt) => `Family.Of${prompt}`);

/** One first-match router, written in every way. */
export const SHAPES: Record<string, Shape> = {
  "early returns": (arms) => pick(returns(arms)),
  "else-if with assignment": (arms) =>
    pick(
      `let chosen;\n${each(arms, ({ test, prompt }) => `if (${test}) chosen = ${prompt};`, "\nelse ")}\nelse chosen = Z;\nreturn chosen;`,
    ),
  ternaries: (arms) => pick(`return ${each(arms, ({ test, prompt }) => `${test} ? ${prompt} :`)} Z;`),
  "switch (true)": (arms) =>
    pick(
      `switch (true) {\n${each(arms, ({ test, prompt }) => `case ${test}: return ${prompt};`)}\ndefault: return Z;\n}`,
    ),
  "a find table": (arms) => pick("return ROUTES.find((route) => route.matches(id))?.prompt ?? Z;", rows(arms)),
  "a loop over pairs": (arms) =>
    pick(
      "for (const [matches, prompt] of PAIRS) if (matches(id)) return prompt;\nreturn Z;",
      `const PAIRS = [\n${each(arms, ({ test, prompt }) => `[(id: string) => ${test}, ${prompt}],`)}\n] as const;`,
    ),
  "a loop with break": (arms) =>
    pick(
      "let chosen = Z;\nfor (const route of ROUTES) {\nif (route.matches(id)) { chosen = route.prompt; break; }\n}\nreturn chosen;",
      rows(arms),
    ),
  "an indexed loop": (arms) =>
    pick(
      "for (let i = 0; i < ROUTES.length; i++) {\nif (ROUTES[i].matches(id)) return ROUTES[i].prompt;\n}\nreturn Z;",
      rows(arms),
    ),
  "predicates in another module": (arms) =>
    pick(returns(arms.map((arm, at) => ({ ...arm, test: `is.kind${at}(id)` }))), 'import * as is from "./is.js";', {
      "src/is.ts": each(arms, ({ test }, at) => `export const kind${at} = (id: string) => ${test};`),
    }),
  "a generic first-match helper": (arms) =>
    pick("return firstMatch(ROUTES, id, Z);", `import { firstMatch } from "./match.js";\n${rows(arms)}`, {
      "src/match.ts": `export function firstMatch(rules, value, fallback) {
        for (const rule of rules) if (rule.matches(value)) return rule.prompt;
        return fallback;
      }`,
    }),
  "a class method": (arms) =>
    withPrompts(
      `export class Prompts {\npick(id: string) {\n${returns(arms)}\n}\n}\nexport const { pick } = Prompts.prototype;`,
    ),
  "a namespace": (arms) =>
    withPrompts(
      `export namespace Prompts {\nexport function pick(id: string) {\n${returns(arms)}\n}\n}\nexport const { pick } = Prompts;`,
    ),
};

/** The same in two stages, of which the first gives a name. */
export const STAGED_SHAPES: Record<string, Shape> = {
  "a switch on a family": (arms) =>
    pick(
      cases(arms, (prompt) => `"f${prompt}"`),
      'import { familyOf } from "./family.js";',
      { "src/family.ts": family(arms) },
    ),
  "an object lookup": (arms) =>
    pick(
      "return BY_FAMILY[familyOf(id)] ?? Z;",
      `${family(arms)}\nconst BY_FAMILY = { ${prompts(arms).map((prompt) => `f${prompt}: ${prompt}`)} };`,
    ),
  "a Map lookup": (arms) =>
    pick(
      "return BY_FAMILY.get(familyOf(id)) || Z;",
      `${family(arms)}\nconst BY_FAMILY = new Map([${prompts(arms).map((prompt) => `["f${prompt}", ${prompt}]`)}]);`,
    ),
  "a string enum": (arms) =>
    pick(
      cases(arms, (prompt) => `Family.Of${prompt}`),
      enumOf(arms, (prompt) => ` = "f${prompt}"`),
    ),
  "a numeric enum": (arms) =>
    pick(
      cases(arms, (prompt) => `Family.Of${prompt}`),
      enumOf(arms, () => ""),
    ),
};

/** Shapes whose rows hold a needle rather than a test. */
export const NEEDLE_SHAPES: Record<string, (arms: { needle: string; prompt: string }[]) => Files> = {
  "Object.entries": (arms) =>
    pick(
      "for (const [needle, prompt] of Object.entries(TABLE)) if (id.includes(needle)) return prompt;\nreturn Z;",
      `const TABLE = {\n${arms.map(({ needle, prompt }) => `"${needle}": ${prompt},\n`).join("")}};`,
    ),
  "Object.keys": (arms) =>
    pick(
      "const key = Object.keys(TABLE).find((needle) => id.includes(needle));\nreturn key ? TABLE[key] : Z;",
      `const TABLE = {\n${arms.map(({ needle, prompt }) => `"${needle}": ${prompt},\n`).join("")}};`,
    ),
  "a loop over a Map": (arms) =>
    pick(
      "for (const [needle, prompt] of TABLE) if (id.includes(needle)) return prompt;\nreturn Z;",
      `const TABLE = new Map([\n${arms.map(({ needle, prompt }) => `["${needle}", ${prompt}],\n`).join("")}]);`,
    ),
  "a table of regular expressions": (arms) =>
    pick(
      "const hit = TABLE.find(({ pattern }) => pattern.test(id));\nreturn hit ? hit.prompt : Z;",
      `const TABLE = [\n${arms.map(({ needle, prompt }) => `{ pattern: /${needle}/, prompt: ${prompt} },\n`).join("")}];`,
    ),
};
