import type { Rule } from "../src/rule-api.js";
import accidentalMatch from "./accidental-match/rule.js";
import brokenInterpolation from "./broken-interpolation/rule.js";
import brokenReference from "./broken-reference/rule.js";
import deadReplacement from "./dead-replacement/rule.js";
import driftedDuplicate from "./drifted-duplicate/rule.js";
import droppedPrompt from "./dropped-prompt/rule.js";
import duplicateSection from "./duplicate-section/rule.js";
import fragileMarker from "./fragile-marker/rule.js";
import garbledValue from "./garbled-value/rule.js";
import impossibleCondition from "./impossible-condition/rule.js";
import inconsistentCase from "./inconsistent-case/rule.js";
import invalidSkill from "./invalid-skill/rule.js";
import invalidTemplate from "./invalid-template/rule.js";
import invalidTool from "./invalid-tool/rule.js";
import missedByCase from "./missed-by-case/rule.js";
import missingPrompt from "./missing-prompt/rule.js";
import overBudget from "./over-budget/rule.js";
import overrideDropsSections from "./override-drops-sections/rule.js";
import repeatedSection from "./repeated-section/rule.js";
import secretInPrompt from "./secret-in-prompt/rule.js";
import shadowedRoute from "./shadowed-route/rule.js";
import strandedPrompt from "./stranded-prompt/rule.js";
import unavailableTool from "./unavailable-tool/rule.js";
import unexpectedRoute from "./unexpected-route/rule.js";
import unfilledPlaceholder from "./unfilled-placeholder/rule.js";
import unknownToolParameter from "./unknown-tool-parameter/rule.js";
import unknownTool from "./unknown-tool/rule.js";
import unpackagedPrompt from "./unpackaged-prompt/rule.js";
import unreferencedPrompt from "./unreferenced-prompt/rule.js";
import unsafeReplacement from "./unsafe-replacement/rule.js";
import unusedBuilderInput from "./unused-builder-input/rule.js";
import unusedSuppression from "./unused-suppression/rule.js";
import upstreamName from "./upstream-name/rule.js";
import volatilePrompt from "./volatile-prompt/rule.js";

export const builtInRules: readonly Rule[] = [
  unreferencedPrompt,
  missingPrompt,
  shadowedRoute,
  impossibleCondition,
  inconsistentCase,
  missedByCase,
  accidentalMatch,
  unexpectedRoute,
  duplicateSection,
  driftedDuplicate,
  unfilledPlaceholder,
  deadReplacement,
  unsafeReplacement,
  brokenInterpolation,
  overrideDropsSections,
  fragileMarker,
  volatilePrompt,
  secretInPrompt,
  unusedBuilderInput,
  brokenReference,
  garbledValue,
  invalidSkill,
  invalidTemplate,
  unpackagedPrompt,
  invalidTool,
  unavailableTool,
  unknownTool,
  unknownToolParameter,
  droppedPrompt,
  overBudget,
  repeatedSection,
  strandedPrompt,
  upstreamName,
  unusedSuppression,
];
