import { pathOf } from "../logic/terms.js";
import type { ModelTest } from "../model/routers.js";
import type { Facts } from "./facts.js";
import { needlesOf } from "./needles.js";
import { keyOfSpan, nameOf } from "./places.js";
import { modelInputsOf, modelRouters } from "./routing.js";

/** The modules (`path`) and declarations (`path#name`) that are reported as the reason why a prompt is dead. */
function deadCode({ model }: Facts): Set<string | undefined> {
  return new Set(model.prompts.flatMap(({ id, death }) => (death ? [id, death.via] : [])));
}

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
      return [{ span, subject: input, test, needle: text, companions, within: nameOf(router.id) }];
    });
  });
  const dead = deadCode(facts);
  const isLive = ({ span: { path }, within }: ModelTest): boolean => !dead.has(path) && !dead.has(`${path}#${within}`);
  return [...modelTests, ...inRouters].filter(isLive);
}
