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

function isFollowedEverywhere(codebase: Codebase, { span, helper }: Replacement, calls: readonly Call[]): boolean {
  const followed = calls.filter(({ callee }) => callee === `${span.path}#${helper}`);
  return new Set(followed.map((call) => JSON.stringify(call.span))).size === usesOf(codebase, span.path, helper!);
}

function settle(codebase: Codebase, sightings: Replacement[], calls: readonly Call[]): Replacement[] {
  const onPrompts = sightings.filter(({ prompts }) => prompts.length > 0);
  const missesInHelper = (sighting: Replacement): boolean =>
    sighting.helper !== undefined && sighting.fullyKnown && !sighting.matched;
  if (onPrompts[0] && onPrompts.every(missesInHelper)) {
    const isSure = isFollowedEverywhere(codebase, onPrompts[0], calls);
    return isSure ? onPrompts : sightings.map((sighting) => ({ ...sighting, fullyKnown: false }));
  }
  // A parameter is run-time text only if some caller gives it such text.
  const fromCallers = sightings.filter(({ helper }) => helper !== undefined);
  const isFixed =
    fromCallers[0] !== undefined &&
    fromCallers.every(({ runtimeString }) => !runtimeString) &&
    sightings.some(({ runtimeString }) => runtimeString) &&
    isFollowedEverywhere(codebase, fromCallers[0], calls);
  return isFixed ? sightings.map((sighting) => ({ ...sighting, runtimeString: undefined })) : sightings;
}

/** What a helper's callers show of its arguments is known only if every call of the helper was followed. */
export function settledInHelpers(
  codebase: Codebase,
  replacements: readonly Replacement[],
  calls: readonly Call[],
): Replacement[] {
  const byPlace = new Map<string, Replacement[]>();
  for (const replacement of replacements) addTo(byPlace, JSON.stringify(replacement.span), replacement);
  return [...byPlace.values()].flatMap((sightings) => settle(codebase, sightings, calls));
}
