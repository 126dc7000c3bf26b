import type { Call, Replacement } from "../../../model/builders.js";
import { addTo } from "../../../model/groups.js";
import type { Codebase } from "../../modules/codebase.js";

/** How often a function is called or handed on, by the text of its module and of those that import it. */
function usesOf(codebase: Codebase, path: string, name: string): number {
  const word = name.replace(/\W/g, "\\$&");
  const use = new RegExp(`(?<!(?:function|private|static|async) |[\\w$])${word}\\(|[(,] ?${word}\\)`, "g");
  const paths = [path, ...codebase.modulesImporting(path)];
  return paths.reduce((count, user) => count + (codebase.textOf(user).match(use)?.length ?? 0), 0);
}

function settle(codebase: Codebase, sightings: Replacement[], calls: readonly Call[]): Replacement[] {
  const onPrompts = sightings.filter(({ prompts }) => prompts.length > 0);
  const { helper, span } = onPrompts[0] ?? {};
  const missesInHelper = (sighting: Replacement): boolean =>
    sighting.helper !== undefined && sighting.fullyKnown && !sighting.matched;
  if (helper === undefined || !span || !onPrompts.every(missesInHelper)) return sightings;
  const followed = calls.filter(({ callee }) => callee === `${span.path}#${helper}`);
  return new Set(followed.map((call) => JSON.stringify(call.span))).size === usesOf(codebase, span.path, helper)
    ? onPrompts
    : sightings.map((sighting) => ({ ...sighting, fullyKnown: false }));
}

/** A needle that misses in a helper's argument is known to miss only if every call of the helper was followed. */
export function settledInHelpers(
  codebase: Codebase,
  replacements: readonly Replacement[],
  calls: readonly Call[],
): Replacement[] {
  const byPlace = new Map<string, Replacement[]>();
  for (const replacement of replacements) addTo(byPlace, JSON.stringify(replacement.span), replacement);
  return [...byPlace.values()].flatMap((sightings) => settle(codebase, sightings, calls));
}
