import { checkWithSources } from "./engine/commands/check.js";
import { driftWithSources } from "./engine/drift/drift.js";
import type { CheckOptions, DriftOptions } from "./engine/commands/options.js";
import type { Check, Drift } from "./model/results.js";

/** What is wrong with a repository's prompts. */
export async function check(options?: CheckOptions): Promise<Check> {
  return (await checkWithSources(options)).result;
}

/** What changed for the models between this tree and upstream. */
export async function drift(options: DriftOptions): Promise<Drift> {
  return (await driftWithSources(options)).result;
}

export { explain } from "./engine/commands/explain.js";
export { map } from "./engine/commands/map.js";
export { render } from "./engine/commands/render.js";
export { ruleTests } from "./engine/rules/rule-tester.js";
export { PromptwireError } from "./model/errors.js";

// All that a built-in rule may import, for plugins.
export * from "./rule-api.js";
export * from "./rule-api/drafts.js";
export * from "./rule-api/names.js";
export * from "./rule-api/requests.js";
export * from "./rule-api/settings.js";
export * from "./rule-api/shipping.js";
export * from "./rule-api/sizes.js";
export * from "./rule-api/text.js";
export * from "./rule-api/tools.js";

export type {
  CheckOptions,
  DriftOptions,
  ExplainOptions,
  MapOptions,
  RenderOptions,
} from "./engine/commands/options.js";
export type { RuleCase, RuleCases, RuleTest } from "./engine/rules/rule-tester.js";
export type { Assumption, RenderedMessage, RenderedRequest, RenderedTool } from "./model/drafts.js";
export type { Edit, Fix } from "./model/fix.js";
export type {
  Changes,
  Check,
  Drift,
  ExplainFunction,
  ExplainModel,
  ExplainPrompt,
  Explanation,
  Finding,
  ModelChange,
  PromptMap,
  Rendering as Render,
  Segment,
} from "./model/results.js";
export type { Request, Role, Tool } from "./model/requests.js";
export type { Severity } from "./model/settings.js";
export type { Gap, Span } from "./model/span.js";
