import type { Rule } from "../src/rule-api.js";
import unusedSuppression from "./unused-suppression/rule.js";

// prettier-ignore
export const builtInRules: readonly Rule[] = [
  unusedSuppression,
];
