import type { PromptMap } from "../model/results.js";
import { countTokens } from "../prose/tokens.js";
import { deadRoutes } from "./dead-tests.js";
import type { Facts } from "./facts.js";
import { placeOf } from "./places.js";
import { modelInputsOf, modelsByRoute } from "./routing.js";

/** Everything found, in the model's order. */
export function mapOf(facts: Facts): PromptMap {
  const { prompts, routers, builders, requests, tools, gaps } = facts.model;
  return {
    version: 1,
    prompts: prompts.map(({ id, span, status, kind, text, convention, evidence, roles }) => ({
      id,
      ...placeOf(span),
      status,
      kind,
      words: countTokens(text),
      convention,
      text,
      evidence,
      roles,
    })),
    routers: routers.map((router) => ({
      id: router.id,
      ...placeOf(router.span),
      modelInputs: modelInputsOf(facts, router),
      routes: router.routes.map(({ span, condition, prompts: chosen, name }, index) => ({
        ...placeOf(span),
        condition,
        prompts: chosen,
        name,
        models: modelsByRoute(facts, router)[index]!.length,
        dead: deadRoutes(facts, router)[index]!,
      })),
    })),
    builders: builders.map(({ id, span, segments }) => ({
      id,
      ...placeOf(span),
      segments: segments.map(({ span: start, ...segment }) => ({ ...segment, ...placeOf(start) })),
    })),
    requests: requests.map(({ id, span, api, resolved, prompts: sent, tools: offered }) => ({
      id,
      ...placeOf(span),
      api,
      resolved,
      prompts: sent,
      tools: offered,
    })),
    tools: tools.map(({ name, span, parameters, prompts: described }) => ({
      name,
      ...placeOf(span),
      parameters,
      prompts: described,
    })),
    gaps,
  };
}
