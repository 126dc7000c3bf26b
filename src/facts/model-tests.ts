import { pathOf } from "../logic/terms.js";
import type { ModelTest } from "../model/routers.js";
import type { Facts } from "./facts.js";
import { needlesOf } from "./needles.js";
import { keyOfSpan } from "./places.js";
import { modelInputsOf, modelRouters } from "./routing.js";

/** The case-sensitive tests of model ids: those that a name gives away, and those of inputs that a router treats as one. */
export function caseSensitiveTests(facts: Facts): ModelTest[] {
  const { routers, calls, modelTests } = facts.model;
  const folded = new Set(
    routers.flatMap((router) => needlesOf(facts, router)).flatMap(({ folds, span }) => (folds ? keyOfSpan(span) : [])),
  );
  const inRouters = modelRouters(facts).flatMap((router) => {
    if (calls.some(({ callee, foldsArgument }) => callee === router.id && foldsArgument)) return [];
    const needles = needlesOf(facts, router);
    return needles.flatMap(({ span, subject, input, test, text }): ModelTest[] => {
      const isPlainId = pathOf(subject) === "id" && modelInputsOf(facts, router).includes(input);
      if (!isPlainId || test === "equals" || folded.has(keyOfSpan(span))) return [];
      const companions = needles
        .map((other) => other.text)
        .filter((other) => other.toLowerCase() === text.toLowerCase());
      return [{ span, subject: input, test, needle: text, companions }];
    });
  });
  return [...modelTests, ...inRouters];
}
