import type { Call, Replacement } from "../../model/flow.js";
import type { Codebase } from "../codebase.js";

/** How often a function is called or handed on, by the text of its module and of those that import it. */
function usesOf(codebase: Codebase, path: string, name: string): number {
  const word = name.replace(/\W/g, "\\$&");
  const use = new RegExp(`(?<!function\\s+|[\\w$])${word}\\(|[(,] ?${word}\\)`, "g");
  const paths = [path, ...codebase.modulesImporting(path)];
  return paths.reduce((count, user) => count + (codebase.textOf(user).match(use)?.length ?? 0), 0);
}

/**
 * A helper that is evaluated by itself seems to fill text from anywhere. Where its needle missed at every call of it,
 * and all the calls were followed, that view is dropped, so that the miss stands.
 */
export function withoutSettledHelpers(
  codebase: Codebase,
  replacements: readonly Replacement[],
  calls: readonly Call[],
): Replacement[] {
  const placeOf = ({ span }: Replacement): string => `${span.path}:${span.line}:${span.column}`;
  const missed = new Set(replacements.filter(({ fullyKnown, matched }) => fullyKnown && !matched).map(placeOf));
  return replacements.filter((replacement) => {
    const { open, prompts, within, span, needle } = replacement;
    if (!open || prompts.length > 0 || needle.kind !== "string" || !missed.has(placeOf(replacement))) return true;
    const followed = calls.filter(({ callee }) => callee === within).length;
    return followed === 0 || followed !== usesOf(codebase, span.path, within.slice(span.path.length + 1));
  });
}
