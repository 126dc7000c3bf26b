import type { Condition, Term } from "../model/condition.js";
import type { Router } from "../model/routers.js";
import { ALWAYS, Diagram } from "./diagram.js";
import { evaluateAtom } from "./evaluate.js";
import { UNKNOWN } from "./operations.js";
import { printCubes } from "./print.js";
import { isImpossible } from "./solve.js";
import { pathOf } from "./terms.js";

export interface Routing {
  /** Into `router.routes`. */
  index: number;
  certain: boolean;
  /** What else has to hold, when not certain. */
  condition?: string;
}

/** The value of each atom, by index; undefined where the id does not settle it. */
export type Valuation = (atom: number) => boolean | undefined;

const MOST_OPEN_TESTS = 24;

const diagrams = new WeakMap<Router, Diagram>();
const paths = new WeakMap<Term, string | undefined>();
const residues = new WeakMap<Router, Map<Condition, Omit<Routing, "index"> | undefined>>();

export function diagramOf(router: Router): Diagram {
  let diagram = diagrams.get(router);
  if (!diagram) diagrams.set(router, (diagram = new Diagram(router.conditions)));
  return diagram;
}

function knownPathOf(term: Term): string | undefined {
  if (!paths.has(term)) paths.set(term, pathOf(term));
  return paths.get(term);
}

export function valuationFor(router: Router, modelInputs: readonly string[], id: string): Valuation {
  const { atoms } = router.conditions;
  const inputs = (term: Term): unknown => (modelInputs.includes(knownPathOf(term) ?? "") ? id : UNKNOWN);
  const values = new Map<number, boolean | undefined>();
  return (index) => {
    if (!values.has(index)) values.set(index, holdsGiven(index));
    return values.get(index);
  };

  function holdsGiven(index: number): boolean | undefined {
    const atom = atoms[index]!;
    const value = evaluateAtom(atom, inputs);
    if (value !== undefined) return value;
    // The object that holds the id is there.
    const path = knownPathOf(atom.subject);
    if (path === undefined || !modelInputs.some((input) => input.startsWith(`${path}.`))) return undefined;
    return atom.test === "truthy";
  }
}

/** What a route's condition comes to once the id is known; undefined if the other inputs cannot meet it. */
function residueOf(router: Router, condition: Condition): Omit<Routing, "index"> | undefined {
  if (condition <= ALWAYS) return condition === ALWAYS ? { certain: true } : undefined;
  const known = residues.get(router) ?? new Map<Condition, Omit<Routing, "index"> | undefined>();
  residues.set(router, known);
  if (!known.has(condition)) {
    const diagram = diagramOf(router);
    // Nobody would read a longer one, and simplifying it can exhaust the diagram.
    const isTooLong = diagram.support(condition).length > MOST_OPEN_TESTS;
    const isOpen = isTooLong || !isImpossible(diagram, condition);
    known.set(
      condition,
      isOpen ? { certain: false, condition: isTooLong ? "…" : printCubes(diagram, condition) } : undefined,
    );
  }
  return known.get(condition);
}

export function routeValuation(router: Router, valuation: Valuation): Routing[] {
  const diagram = diagramOf(router);
  const routings: Routing[] = [];
  router.routes.forEach((route, index) => {
    const residue = residueOf(router, diagram.restrict(route.when, valuation));
    if (!residue) return;
    const condition = [router.proviso, residue.condition].filter(Boolean).join(", and ");
    routings.push(router.proviso === undefined ? { index, ...residue } : { index, certain: false, condition });
  });
  return routings;
}

/** False if the router belongs to a class that claims only other models. */
export function isAskedAbout({ claims }: Router, id: string): boolean {
  return claims?.some((word) => id.toLowerCase().includes(word.toLowerCase())) ?? true;
}

/** The routes that a model id can take. It runs in the browser too, so the HTML map agrees with `explain`. */
export function routeModel(router: Router, modelInputs: readonly string[], id: string): Routing[] {
  if (!isAskedAbout(router, id)) return [];
  return routeValuation(router, valuationFor(router, modelInputs, id));
}
