import type { Atom, Condition } from "../model/condition.js";
import { groupBy } from "../model/groups.js";
import { ALWAYS, type Diagram, type Literal, NEVER, OverBudget } from "./diagram.js";
import { evaluateAtom } from "./evaluate.js";
import { UNKNOWN } from "./operations.js";
import { keyOf, pathOf, unfold } from "./terms.js";
import { consequence, type Constraint, constraintOf, contradictsItself, valueMeeting } from "./theory.js";

/** `impossible` is proved. A witness gives a value to each input path, and was checked by evaluation. */
export type Answer =
  { verdict: "impossible" } | { verdict: "unknown" } | { verdict: "possible"; witness: Map<string, unknown> };

type Claim = Constraint & { literal: Literal };

const ROUND_LIMIT = 400;
/** All questions about a router share its diagram, so one of them must not use it up. */
const GROWTH_LIMIT = 8000;
const FAILED_WITNESS_LIMIT = 8;
const LEMMA_ATOM_LIMIT = 64;

const madeClaims = new WeakMap<Atom, Claim[]>();

/** Each arm of a long chain repeats the claims of all the arms before it, so they are made once. */
function claimOf(atom: Atom, literal: Literal): Claim {
  let known = madeClaims.get(atom);
  if (known?.[0]?.literal.atom !== literal.atom)
    madeClaims.set(
      atom,
      (known = [false, true].map((holds) => ({ ...constraintOf(atom), literal: { ...literal, holds } }))),
    );
  return known[Number(literal.holds)]!;
}

function groupByValue(diagram: Diagram, cube: Literal[]): Claim[][] {
  const claims = cube.map((literal) => claimOf(diagram.atoms[literal.atom]!, literal));
  return groupBy(claims, ({ base }) => base);
}

/** One or two claims about a value that cannot be true together. */
function conflictIn(claims: Claim[]): Claim[] | undefined {
  for (const given of claims.filter(({ literal }) => literal.holds)) {
    if (contradictsItself(given)) return [given];
    const other = claims.find((claim) => claim !== given && consequence(given, claim) === !claim.literal.holds);
    if (other) return [given, other];
  }
  return undefined;
}

function witnessFor(diagram: Diagram, groups: Claim[][], condition: Condition): Map<string, unknown> | undefined {
  const byKey = new Map<string, unknown>();
  const witness = new Map<string, unknown>();
  for (const claims of groups) {
    const path = pathOf(unfold(claims[0]!.atom.subject).base);
    const required = claims.filter(({ literal }) => literal.holds);
    const found = valueMeeting(
      required,
      claims.filter(({ literal }) => !literal.holds),
    );
    if (path === undefined || !found) continue;
    byKey.set(claims[0]!.base, found.value);
    witness.set(path, found.value);
  }
  const valueOf = (atom: number): boolean | undefined =>
    evaluateAtom(diagram.atoms[atom]!, (term) => (byKey.has(keyOf(term)) ? byKey.get(keyOf(term)) : UNKNOWN));
  return diagram.restrict(condition, valueOf) === ALWAYS ? witness : undefined;
}

function search(diagram: Diagram, condition: Condition, wantsWitness: boolean): Answer {
  const ruleOut = (literals: Literal[]): Condition =>
    diagram.not(diagram.all(literals.map((literal) => diagram.literal(literal))));
  let open = condition;
  let failedWitnesses = 0;
  const largest = diagram.size + GROWTH_LIMIT;
  for (let round = 0; round < ROUND_LIMIT && failedWitnesses < FAILED_WITNESS_LIMIT; round += 1) {
    if (open === NEVER) return { verdict: failedWitnesses === 0 ? "impossible" : "unknown" };
    if (diagram.size > largest) break;
    const cube = diagram.someCube(open);
    const groups = groupByValue(diagram, cube);
    const conflict = groups.map(conflictIn).find(Boolean);
    if (conflict) {
      open = diagram.and(open, ruleOut(conflict.map(({ literal }) => literal)));
      continue;
    }
    if (!wantsWitness) break;
    const witness = witnessFor(diagram, groups, condition);
    if (witness) return { verdict: "possible", witness };
    failedWitnesses += 1;
    open = diagram.and(open, ruleOut(cube));
  }
  return { verdict: "unknown" };
}

function searchWithinBudget(diagram: Diagram, condition: Condition, wantsWitness: boolean): Answer {
  try {
    return search(diagram, condition, wantsWitness);
  } catch (error) {
    if (error instanceof OverBudget || error instanceof RangeError) return { verdict: "unknown" };
    throw error;
  }
}

/** Takes one path of the diagram at a time, and rules out each conflict that its string tests have. */
export function solve(diagram: Diagram, condition: Condition): Answer {
  return searchWithinBudget(diagram, condition, true);
}

export function isImpossible(diagram: Diagram, condition: Condition): boolean {
  return condition !== ALWAYS && searchWithinBudget(diagram, condition, false).verdict === "impossible";
}

/** What is always true of the atoms of a condition, such as that `mode` is not both "a" and "b". */
export function lemmasFor(diagram: Diagram, condition: Condition): Condition {
  const atoms = diagram.support(condition);
  if (atoms.length > LEMMA_ATOM_LIMIT) return ALWAYS;
  let lemmas = ALWAYS;
  for (const claims of groupByValue(
    diagram,
    atoms.map((atom) => ({ atom, holds: true })),
  )) {
    for (const given of claims) {
      for (const other of claims) {
        const holds = given === other ? undefined : consequence(given, other);
        if (holds === undefined) continue;
        const follows = diagram.literal({ atom: other.literal.atom, holds });
        lemmas = diagram.and(lemmas, diagram.or(diagram.literal({ ...given.literal, holds: false }), follows));
      }
    }
  }
  return lemmas;
}
