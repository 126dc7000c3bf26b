import { evaluateTerm } from "../logic/evaluate.js";
import { UNKNOWN } from "../logic/operations.js";
import { routeValuation, type Routing, valuationFor } from "../logic/route-model.js";
import { foldsCase, inputsOf, pathOf } from "../logic/terms.js";
import type { Comparison, Term } from "../model/condition.js";
import type { AtomSite, Router } from "../model/routers.js";
import type { Facts } from "./facts.js";
import { promptNames } from "./prompt-names.js";
import { atomsOf, modelInputsOf, routerFact, routingsFor } from "./routing.js";

/** A comparison of one input with a string, in a router. */
export interface Needle extends AtomSite {
  /** The index of its atom. */
  atom: number;
  text: string;
  test: Comparison;
  subject: Term;
  input: string;
  folds: boolean;
}

export const needlesOf = routerFact((facts, router): Needle[] =>
  atomsOf(facts, router).flatMap((index) => {
    const atom = router.conditions.atoms[index]!;
    const site = router.sites[index];
    const [input, other] = inputsOf(atom.subject);
    if (
      !site ||
      input === undefined ||
      other !== undefined ||
      atom.test === "truthy" ||
      typeof atom.needle !== "string"
    )
      return [];
    return [
      {
        ...site,
        atom: index,
        text: atom.needle,
        test: atom.test,
        subject: atom.subject,
        input,
        folds: foldsCase(atom.subject),
      },
    ];
  }),
);

/** The string that a needle is tried on when its input is the id. */
export function subjectFor({ subject, input }: Needle, id: string): string | undefined {
  const value = evaluateTerm(subject, (term) => (pathOf(term) === input ? id : UNKNOWN));
  return typeof value === "string" ? value : undefined;
}

export function passes(test: Comparison, subject: string, needle: string): boolean {
  return test === "equals" ? subject === needle : subject[test](needle);
}

/** The routes of an id if some tests came out the other way. */
export function routingsIf(
  facts: Facts,
  router: Router,
  id: string,
  forced: ReadonlyMap<number, boolean>,
  inputs = modelInputsOf(facts, router),
): Routing[] {
  const valuation = valuationFor(router, inputs, id);
  return routeValuation(router, (atom) => forced.get(atom) ?? valuation(atom));
}

/** What some routes give, in a few words. Equal for routes that give the same. */
export function describeRoutings(facts: Facts, router: Router, routings: readonly Routing[]): string {
  const gives = routings.flatMap(({ index }) => {
    const { prompts, name } = router.routes[index]!;
    return name === undefined
      ? prompts.map(promptNames(facts))
      : [name === "undefined" || name === "null" ? name : `"${name}"`];
  });
  return [...new Set(gives)].join(routings.every(({ certain }) => certain) ? " and " : " or ") || "no prompt";
}

/** What an id gets, and what it would get if some tests came out the other way; undefined if that is the same. */
export function detour(
  facts: Facts,
  router: Router,
  id: string,
  forced: ReadonlyMap<number, boolean>,
): { gets: string; instead: string } | undefined {
  const gets = describeRoutings(facts, router, routingsFor(facts, router, id));
  const instead = describeRoutings(facts, router, routingsIf(facts, router, id, forced));
  return gets === instead ? undefined : { gets, instead };
}
