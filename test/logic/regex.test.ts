import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isTractable } from "../../src/logic/regex-cost.js";
import { literalTestsOf } from "../../src/logic/regex-literals.js";
import { stringsOver } from "./conditions.js";

const piece = fc.constantFrom(
  ...["a", "A", "b", "1", "-", "[ab]", "[A-B]", "[^a]", "\\d", ".", "a?", "b{1,2}", "(a|b1)", "(?:-|)", "(a|^b)"],
  ...["^", "$", "(-|$)", "(^|-)", "\\b", "a+", "(?=a)", "(ab)?", "[]"],
);
const alternative = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));
const source = fc.array(alternative, { minLength: 1, maxLength: 2 }).map((parts) => parts.join("|"));
const TEXTS = stringsOver("aAb1-\n", 4);

it("expands a finite expression into tests that agree with RegExp", () => {
  let expanded = 0;
  const check = fc.property(source, fc.constantFrom("", "i", "u", "m", "s"), (source, flags) => {
    const tests = literalTestsOf(source, flags);
    if (!tests) return;
    expanded += 1;
    const pattern = new RegExp(source, flags);
    const passes = (text: string) =>
      tests.some(({ test, needle }) => (test === "equals" ? text === needle : text[test](needle)));
    expect(
      TEXTS.find((text) => pattern.test(text) !== passes(flags === "i" ? text.toLowerCase() : text)),
    ).toBeUndefined();
  });
  fc.assert(check, { seed: 1, numRuns: 600 });
  expect(expanded).toBeGreaterThan(150);
});

describe("on an id of 64 characters", () => {
  it.each([
    /^(a+)+$/,
    /(a*)*b/,
    /(a|a)*b/,
    /(a|aa)+$/,
    /(a|a?)+$/,
    /(x+x+)+y/,
    /^(\w+\s?)*$/,
    /^([a-z]+-?)+$/,
    /(.*a){20}/,
    /(\d+)*x/,
    /^(([a-z])+.)+[A-Z]([a-z])+$/,
    /(?:a?){30}a{30}/,
    /(?=(a+)+b)/,
    /(?<=b(a+)+)c/,
    /^(a|A)*$/i,
    /.*.*.*.*.*.*.*x/,
    new RegExp(`${"(a|a)".repeat(30)}b`),
  ])("%s is refused", ({ source, flags }) => expect(isTractable(source, flags, 64)).toBe(false));

  it.each([
    /^gpt-\d+(\.\d+)*(-\w+)?$/,
    /claude.*(sonnet|opus).*4/i,
    /\bo[134]\b/,
    /(^|[/:-])o\d(-|$)/,
    /^(?:[\w.-]+\/)*gpt-5(?!-chat)/,
    /^gpt-(?!.*mini).*codex/,
    /claude-(\d+)(?:[.-](\d+))?-(haiku|sonnet|opus)/,
    /^[a-z0-9]+(?:[-_.][a-z0-9]+)*$/i,
    /^(?:(?:us|eu|apac)\.)?anthropic\.claude/,
    /^(?:openai\/|openrouter\/|azure\/)*gpt/,
    /(?:-(?:latest|preview|\d{8}))+$/,
    /^(?=.*gemini)(?=.*flash)(?!.*lite)/,
    /qwen.*coder|deepseek.*coder|glm.*air|kimi.*k2|llama.*instruct/i,
    /gpt.*mini|gpt.*nano|gemini.*flash|claude.*haiku|grok.*fast/i,
  ])("%s is accepted", ({ source, flags }) => expect(isTractable(source, flags, 64)).toBe(true));
});
