import type { Rule } from "../src/rule-api.js";
import duplicateSection from "./duplicate-section/rule.js";
import driftedDuplicate from "./drifted-duplicate/rule.js";
import fragileMarker from "./fragile-marker/rule.js";
import secretInPrompt from "./secret-in-prompt/rule.js";
import unusedSuppression from "./unused-suppression/rule.js";

// prettier-ignore
export const builtInRules: readonly Rule[] = [
  duplicateSection,
  driftedDuplicate,
  fragileMarker,
  secretInPrompt,
  unusedSuppression,
];
