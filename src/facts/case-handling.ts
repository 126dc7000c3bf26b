import { foldsCase, inputsOf } from "../logic/terms.js";
import type { Router } from "../model/routers.js";
import type { Span } from "../model/span.js";
import type { Facts } from "./facts.js";
import { describeRoutings, detour, type Needle, needlesOf, passes, routingsIf, subjectFor } from "./needles.js";
import { atomsOf, modelInputsOf, routerFact } from "./routing.js";

/** An input that a router tests both with and without case folding. */
export interface MixedCase {
  input: string;
  sensitive: Needle[];
  folded: Span[];
  /** The known ids whose route the case-sensitive tests change. */
  affected: string[];
  witness: { id: string; gets: string; instead: string };
}

/** The case-sensitive tests that an id fails by letter case alone. */
function missedBy(sensitive: readonly Needle[], id: string): Map<number, boolean> {
  const missed = sensitive.filter((needle) => {
    const subject = subjectFor(needle, id);
    return (
      subject !== undefined &&
      !passes(needle.test, subject, needle.text) &&
      passes(needle.test, subject.toLowerCase(), needle.text.toLowerCase())
    );
  });
  return new Map(missed.map(({ atom }) => [atom, true]));
}

function madeUpWitness(
  facts: Facts,
  router: Router,
  input: string,
  sensitive: readonly Needle[],
): MixedCase["witness"] | undefined {
  for (const { text } of sensitive) {
    const capitalised = text.replace(/[a-z]/, (letter) => letter.toUpperCase());
    for (const id of [capitalised, text.toUpperCase(), text.toLowerCase()]) {
      const describe = (forced: Map<number, boolean>): string =>
        describeRoutings(facts, router, routingsIf(facts, router, id, forced, [input]));
      const [gets, instead] = [describe(new Map()), describe(missedBy(sensitive, id))];
      if (gets !== instead) return { id, gets, instead };
    }
  }
  return undefined;
}

export const mixedCaseOf = routerFact((facts, router): MixedCase | undefined => {
  const needles = needlesOf(facts, router).filter(({ text }) => text.toLowerCase() !== text.toUpperCase());
  for (const input of new Set(needles.map((needle) => needle.input))) {
    const sensitive = needles.filter((needle) => needle.input === input && !needle.folds);
    const folded = atomsOf(facts, router).flatMap((index) => {
      const atom = router.conditions.atoms[index]!;
      const isTest =
        atom.test === "truthy"
          ? atom.subject.op === "method" && /^(?:test|includes)$/.test(atom.subject.name)
          : typeof atom.needle === "string";
      const site = router.sites[index];
      return isTest && site && foldsCase(atom.subject) && inputsOf(atom.subject).includes(input) ? [site.span] : [];
    });
    if (sensitive.length === 0 || folded.length === 0) continue;
    const ids = modelInputsOf(facts, router).includes(input) ? facts.settings.modelIds : [];
    const hasCapitals = sensitive.some(({ text }) => text !== text.toLowerCase());
    const detours = ids.flatMap((id) => {
      const missed = hasCapitals || id !== id.toLowerCase() ? missedBy(sensitive, id) : undefined;
      const found = missed?.size ? detour(facts, router, id, missed) : undefined;
      return found ? [{ id, ...found }] : [];
    });
    const witness =
      detours.toSorted((a, b) => a.id.length - b.id.length)[0] ?? madeUpWitness(facts, router, input, sensitive);
    // With no input whose route depends on it, the mix is harmless.
    if (witness) return { input, sensitive, folded, affected: detours.map(({ id }) => id), witness };
  }
  return undefined;
});
