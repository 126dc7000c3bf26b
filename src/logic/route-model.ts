import type { Term } from "../model/condition.js";
import type { Router } from "../model/flow.js";
import { ALWAYS, Diagram, NEVER } from "./diagram.js";
import { evaluateAtom } from "./evaluate.js";
import { UNKNOWN } from "./operations.js";
import { printCubes } from "./print.js";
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

const diagrams = new WeakMap<Router, Diagram>();
const paths = new WeakMap<Term, string | undefined>();
const residues = new WeakMap<Router, Map<number, string>>();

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

function residueOf(router: Router, condition: number): string {
  const printed = residues.get(router) ?? new Map<number, string>();
  residues.set(router, printed);
  if (!printed.has(condition)) printed.set(condition, printCubes(diagramOf(router), condition));
  return printed.get(condition)!;
}

export function routeValuation(router: Router, valuation: Valuation): Routing[] {
  const diagram = diagramOf(router);
  const routings: Routing[] = [];
  router.routes.forEach((route, index) => {
    const rest = diagram.restrict(route.when, valuation);
    if (rest === ALWAYS) routings.push({ index, certain: true });
    else if (rest !== NEVER) routings.push({ index, certain: false, condition: residueOf(router, rest) });
  });
  return routings;
}

/** The routes that a model id can take. It runs in the browser too, so the HTML map agrees with `explain`. */
export function routeModel(router: Router, modelInputs: readonly string[], id: string): Routing[] {
  return routeValuation(router, valuationFor(router, modelInputs, id));
}
