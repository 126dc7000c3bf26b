import { ALWAYS, NEVER } from "../logic/diagram.js";
import { holdsOf } from "../logic/evaluate.js";
import { diagramOf, isAskedAbout, valuationFor } from "../logic/route-model.js";
import type { Route, Router } from "../model/routers.js";
import type { ExplainModel, ModelRoute } from "../model/results.js";
import { choicesFor } from "./choices-by-model.js";
import type { Facts } from "./facts.js";
import { needlesOf, passes, routingsIf, subjectFor } from "./needles.js";
import { placeOf } from "./places.js";
import { finalRouters, modelInputsOf, type Outcome, outcomesFor } from "./routing.js";

function failedBefore(facts: Facts, router: Router, route: Route, id: string): ModelRoute["failed"] {
  const diagram = diagramOf(router);
  const valuation = valuationFor(router, modelInputsOf(facts, router), id);
  const taken = diagram.restrict(route.when, valuation);
  return router.tests
    .filter(
      ({ reached, holds }) =>
        diagram.restrict(holds, valuation) === NEVER &&
        holds !== NEVER &&
        !diagram.excludes(taken, diagram.restrict(reached, valuation)),
    )
    .filter((test) => route.test === undefined || router.tests.indexOf(test) < route.test || test.parent === route.test)
    .map(({ span, source }) => ({ ...placeOf(span), test: source }));
}

function nearMissOf(facts: Facts, router: Router, route: Route, id: string): ModelRoute["nearMiss"] {
  const inputs = modelInputsOf(facts, router);
  const loosenings = {
    case: (text: string) => text.toLowerCase(),
    punctuation: (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""),
  };
  for (const by of ["case", "punctuation"] as const) {
    for (const needle of needlesOf(facts, router).filter(({ input }) => inputs.includes(input))) {
      const subject = subjectFor(needle, id);
      const loose = loosenings[by](needle.text);
      const isNear =
        subject !== undefined &&
        !passes(needle.test, subject, needle.text) &&
        passes(needle.test, loosenings[by](subject), loose);
      if (!isNear || (by === "punctuation" && loose.length < 4)) continue;
      const others = routingsIf(facts, router, id, new Map([[needle.atom, true]])).map(
        ({ index }) => router.routes[index]!,
      );
      const prompts = [...new Set(others.flatMap((other) => other.prompts))].filter(
        (prompt) => !route.prompts.includes(prompt),
      );
      if (prompts.length > 0 && !others.includes(route))
        return { ...placeOf(needle.needleSpan), needle: needle.text, by, prompts };
    }
  }
  return undefined;
}

function stagesFor(facts: Facts, router: Router, id: string): { stage: Router; outcome: Outcome }[] {
  const stages = facts.model.routers.filter(
    (stage) => router.stages.includes(stage.id) && modelInputsOf(facts, stage).length > 0,
  );
  return stages.flatMap((stage) => outcomesFor(facts, stage, id).map((outcome) => ({ stage, outcome })));
}

/** The route that the id takes when no other input is given comes first. */
function likeliestFirst(facts: Facts, router: Router, id: string): Outcome[] {
  const valuation = valuationFor(router, modelInputsOf(facts, router), id);
  const unset = (atom: number): boolean | undefined =>
    valuation(atom) ?? holdsOf(router.conditions.atoms[atom]!, undefined);
  const isUsual = ({ route }: Outcome): number => Number(diagramOf(router).restrict(route.when, unset) === ALWAYS);
  return outcomesFor(facts, router, id).sort((a, b) => isUsual(b) - isUsual(a));
}

function routesThrough(facts: Facts, router: Router, id: string): ModelRoute[] {
  const stages = stagesFor(facts, router, id);
  const bypasses = facts.model.calls.flatMap(({ callee, bypass }) =>
    callee === router.id && bypass ? [{ ...placeOf(bypass.span), condition: bypass.condition }] : [],
  );
  const outcomes = likeliestFirst(facts, router, id);
  // A router that has no arm for the model still has an answer: nothing.
  const none: Outcome = {
    route: { span: router.span, when: NEVER, condition: "otherwise", prompts: [] },
    certain: true,
  };
  return (outcomes.length > 0 ? outcomes : [none]).map(({ route, certain, condition }) => {
    const isDefault = route.test === undefined || stages.some(({ outcome }) => outcome.route.test === undefined);
    const reached = route === none.route ? { ...route, when: ALWAYS } : route;
    return {
      router: router.id,
      ...placeOf(route.span),
      prompts: route.prompts,
      certain,
      test: route.condition,
      condition,
      failed: [
        ...stages.flatMap(({ stage, outcome }) => failedBefore(facts, stage, outcome.route, id)),
        ...failedBefore(facts, router, reached, id),
      ],
      stages: stages.map(({ stage, outcome }) => ({
        router: stage.id,
        ...placeOf(outcome.route.span),
        name: outcome.route.name ?? "",
        test: outcome.route.condition,
      })),
      nearMiss: isDefault ? nearMissOf(facts, router, route, id) : undefined,
      bypasses,
    };
  });
}

/** Which prompt a model gets from each router and from each other choice that depends on its id, and why. */
export function explainModel(facts: Facts, id: string): ExplainModel {
  const routes = finalRouters(facts)
    .filter((router) => isAskedAbout(router, id))
    .flatMap((router) => routesThrough(facts, router, id));
  const { routes: others, gaps } = choicesFor(facts, id);
  const known = facts.settings.modelIds.includes(id);
  return {
    version: 1,
    kind: "model",
    model: id,
    known,
    routes: [...routes, ...others],
    ...(gaps.length > 0 && { gaps }),
  };
}
