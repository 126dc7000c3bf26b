import { touches, type Position } from "../model/positions.js";
import type { Prompt } from "../model/prompt.js";
import type { Hover } from "../model/results.js";
import type { Router } from "../model/routers.js";
import type { Span } from "../model/span.js";
import { estimateTokens } from "../prose/token-estimate.js";
import { explainPrompt } from "./explain-prompt.js";
import { type Facts, promptsById } from "./facts.js";
import { deathReason } from "./liveness.js";
import { modelInputsOf, modelsByRoute } from "./routing.js";

const EXAMPLE_COUNT = 5;

/** What there is to say of the route or the prompt at a place. */
export function hoverAt(facts: Facts, path: string, position: Position): Hover | undefined {
  const holds = (span: Span): boolean => span.path === path && touches(span, position);
  const isOnLine = (span: Span): boolean => span.path === path && span.line === position.line;
  const { prompts, routers, builders } = facts.model;
  const routeAt = (fits: (span: Span) => boolean): Hover | undefined => {
    for (const router of routers) {
      const index = router.routes.findIndex(({ span }) => fits(span));
      if (index >= 0) return ofRoute(facts, router, index);
    }
    return undefined;
  };
  const promptAt = (): Hover | undefined => {
    const used = builders.flatMap(({ segments }) => segments).find(({ span, prompt }) => prompt && holds(span));
    const prompt =
      prompts.find(({ span }) => holds(span)) ??
      prompts.find(
        ({ span, kind, sourceLines }) =>
          span.path === path && (kind === "file" || sourceLines?.includes(position.line)),
      ) ??
      promptsById(facts).get(used?.prompt ?? "") ??
      prompts.find(({ loaders }) => loaders.some(({ span }) => isOnLine(span)));
    return prompt && ofPrompt(facts, prompt);
  };
  return routeAt(holds) ?? routeAt(isOnLine) ?? promptAt();
}

function ofRoute(facts: Facts, router: Router, index: number): Hover {
  const prompts = router.routes[index]!.prompts.flatMap((id) => promptsById(facts).get(id) ?? []);
  return { prompts: prompts.map(sized), uses: [useOf(facts, router, index)] };
}

function ofPrompt(facts: Facts, prompt: Prompt): Hover {
  const routes = facts.model.routers.flatMap((router) =>
    router.routes.flatMap(({ prompts }, index) => (prompts.includes(prompt.id) ? [useOf(facts, router, index)] : [])),
  );
  const builders = explainPrompt(facts, prompt.id).builders.map(({ builder, condition }) => ({
    by: builder,
    condition,
  }));
  return { prompts: [sized(prompt)], uses: [...routes, ...builders] };
}

function sized(prompt: Prompt): Hover["prompts"][number] {
  return { id: prompt.id, tokens: estimateTokens(prompt.text), deathReason: deathReason(prompt) || undefined };
}

function useOf(facts: Facts, router: Router, index: number): Hover["uses"][number] {
  const use = { by: router.id, condition: router.routes[index]!.condition };
  if (modelInputsOf(facts, router).length === 0) return use;
  const ids = modelsByRoute(facts, router)[index]!;
  const examples = ids.toSorted((a, b) => a.length - b.length).slice(0, EXAMPLE_COUNT);
  return { ...use, models: { count: ids.length, examples } };
}
