import { describe, it } from "vitest";
import { factsOfFiles } from "../../src/engine/rules/rule-case.js";
import { ruleTests, type RuleCases } from "../../src/engine/rules/rule-tester.js";
import type { Settings } from "../../src/model/settings.js";
import type { Rule } from "../../src/rule-api.js";

export { findingsInCase as findingsOf } from "../../src/engine/rules/rule-case.js";
export type { RuleCase as Case } from "../../src/engine/rules/rule-tester.js";
export { prose } from "./prose.js";

export function testRule(rule: Rule, cases: RuleCases) {
  describe(rule.id, () => {
    for (const { name, run } of ruleTests(rule, cases)) it(name, run);
  });
}

export const factsOf = (files: Record<string, string>, settings?: Partial<Settings>) => factsOfFiles(files, settings);
