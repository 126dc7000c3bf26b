import type { Rule } from "../src/rule-api.js";
import unreferencedPrompt from "./unreferenced-prompt/rule.js";
import missingPrompt from "./missing-prompt/rule.js";
import duplicateSection from "./duplicate-section/rule.js";
import driftedDuplicate from "./drifted-duplicate/rule.js";
import fragileMarker from "./fragile-marker/rule.js";
import secretInPrompt from "./secret-in-prompt/rule.js";
import upstreamName from "./upstream-name/rule.js";
import unusedSuppression from "./unused-suppression/rule.js";

// prettier-ignore
export const builtInRules: readonly Rule[] = [
  unreferencedPrompt,
  missingPrompt,
  duplicateSection,
  driftedDuplicate,
  fragileMarker,
  secretInPrompt,
  upstreamName,
  unusedSuppression,
];
