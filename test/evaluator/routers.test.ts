import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { factsOf } from "../support/rules.js";
import { type Arm, NEEDLE_SHAPES, SHAPES, STAGED_SHAPES } from "./router-shapes.js";
import { execute, type Files, lettersIn, PROMPTS, routed, shadowed } from "./support.js";

const WORDS = ["gpt", "gpt-4", "gpt-5", "claude", "mini", "o3"];
const IDS = [
  ...WORDS,
  ...["", " gpt-5 ", "GPT-5", "gpt-5-mini", "gpt-4.1", "gpt_4", "gpt-3.5-turbo", "openai/gpt-5", "a/b/o3-mini"],
  ...["Claude-3", "claude-sonnet-4-5", "anthropic/claude:free", "gemini-2.5-pro", "solar-pro3", "gpt/claude", "llama"],
];

const word = fc.constantFrom(...WORDS);
const subject = fc.constantFrom(
  ...["id", "id", "id", "id.toLowerCase()", "id.toLowerCase()", "id.trim()", "id.slice(0, 5)", '(id ?? "")'],
  ...['id.split("/").pop()!', 'id.split(":")[0]', 'id.split("/").at(-1)!.toLowerCase()', 'id.replace(/^.*\\//, "")'],
  ...['id.replaceAll("_", "-")', 'id.slice(id.lastIndexOf("/") + 1)', "`${id}`", "String(id)"],
);
const FORMS: ((subject: string, word: string) => string)[] = [
  (s, w) => `${s}.includes("${w}")`,
  (s, w) => `${s}.startsWith("${w}")`,
  (s, w) => `${s}.endsWith("${w}")`,
  (s, w) => `${s} === "${w}"`,
  (s, w) => `${s}.indexOf("${w}") !== -1`,
  (s, w) => `${s}.indexOf("${w}") >= 0`,
  (s, w) => `${s}.indexOf("${w}") > 0`,
  (s, w) => `${s}.indexOf("${w}") === 0`,
  (s, w) => `/^(${w}|gemini)/i.test(${s})`,
  (s, w) => `/\\b${w}\\b/.test(${s})`,
  (s, w) => `${s}.match(/${w}-?\\d*/) !== null`,
  (s, w) => `["${w}", "llama"].some((part) => ${s}.includes(part))`,
  (s, w) => `["${w}", "llama"].includes(${s})`,
  (s, w) => `new Set(["${w}", "llama"]).has(${s})`,
  (s, w) => `${s}.split("-").includes("${w}")`,
  (s) => `Number(${s}.match(/gpt-(\\d+)/)?.[1]) >= 5`,
  (s) => `parseFloat(/gpt-([\\d.]+)/.exec(${s})?.[1] ?? "0") > 4`,
];
const simple = fc.tuple(fc.constantFrom(...FORMS), subject, word).map(([form, s, w]) => form(s, w));
const test = fc.oneof(
  simple,
  fc.tuple(simple, fc.constantFrom(" || ", " && ", " && !"), simple).map(([a, op, b]) => `(${a}${op}(${b}))`),
);
const armsOf = (tests: string[]): Arm[] => tests.map((test, at) => ({ test, prompt: PROMPTS[at]! }));
// The first arm is plain, so that every router is known to look at a model id.
const arms = fc
  .array(test, { minLength: 1, maxLength: 4 })
  .map((tests) => armsOf(['id.includes("gemini-")', ...tests]));

function expectRealRoutes(files: Files) {
  const facts = factsOf(files);
  const { pick } = execute<{ pick(id: string): string }>(files);
  const real = IDS.map((id) => `${id}: ${lettersIn(pick(id))}`);
  expect(IDS.map((id) => `${id}: ${routed(facts, id)}`)).toEqual(real);
  const dead = shadowed(facts).map((gives) => gives.replace(/^"(?:f|Family\.Of)(\w)"$/, "$1"));
  expect(real.filter((route) => dead.includes(route.at(-1)!))).toEqual([]);
  return [...new Set(dead)].sort();
}

describe("a generated router gives what explain says", () => {
  it.each(Object.entries({ ...SHAPES, ...STAGED_SHAPES }))("as %s", (name, shape) => {
    const check = (arms: Arm[]) => {
      const dead = expectRealRoutes(shape(arms));
      expect(dead).toEqual(shadowed(factsOf(SHAPES["early returns"]!(arms))).sort());
    };
    fc.assert(fc.property(arms, check), {
      includeErrorInReport: true,
      endOnFailure: true,
      seed: name.length,
      numRuns: 6,
    });
  });

  it.each(Object.entries(NEEDLE_SHAPES))("as %s", (name, shape) => {
    const check = (needles: string[]) => {
      const dead = expectRealRoutes(shape(needles.map((needle, at) => ({ needle, prompt: PROMPTS[at]! }))));
      const covered = (at: number) => needles.slice(0, at).some((earlier) => needles[at]!.includes(earlier));
      expect(dead).toEqual(PROMPTS.filter((_, at) => at < needles.length && covered(at)));
    };
    const needles = fc.uniqueArray(word, { minLength: 2, maxLength: 5 });
    fc.assert(fc.property(needles, check), {
      includeErrorInReport: true,
      endOnFailure: true,
      seed: name.length,
      numRuns: 8,
    });
  });
});

it.each(Object.entries({ ...SHAPES, ...STAGED_SHAPES }))("finds the shadowed arms of %s", (_, shape) => {
  const tests = ['id.includes("gpt")', 'id.startsWith("claude")', 'id.includes("gpt-5")', "/^claude-[34]/.test(id)"];
  expect(expectRealRoutes(shape(armsOf([...tests, 'id.includes("claude")'])))).toEqual(["C", "D"]);
});
