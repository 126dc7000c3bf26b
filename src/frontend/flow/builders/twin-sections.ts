import { indexBy } from "../../../model/groups.js";
import type { Codebase } from "../../modules/codebase.js";

/** The opening of a line, or of a string, that goes on as prose for the length of a paragraph. */
const PARAGRAPH = /(?:^|["'`])(?:- )?([A-Z][a-z']*(?: [\w',]+){5})(?=[^\n]{120})/gm;

/**
 * Of the modules that the holders of prompts import, those that hold no prompt but share a paragraph with the holder
 * or another of its imports. They may be sections of one text, which only following them can show.
 */
export function twinSectionsOf(codebase: Codebase, holders: ReadonlySet<string>): { holder: string; path: string }[] {
  const openingsOf = (path: string): string[] =>
    codebase.search("paragraphs", path, (text) => [...new Set(Array.from(text.matchAll(PARAGRAPH), (it) => it[1]!))]) ??
    [];
  const sources = new Set(codebase.productionSources);
  return [...holders]
    .filter((holder) => sources.has(holder))
    .flatMap((holder) => {
      const paths = [...new Set([holder, ...codebase.modulesImportedBy(holder)])].filter((path) => sources.has(path));
      const paragraphs = paths.flatMap((path) => openingsOf(path).map((opening) => ({ path, opening })));
      const shared = [...indexBy(paragraphs, ({ opening }) => opening).values()].filter((same) => same.length > 1);
      const twins = new Set(shared.flat().map(({ path }) => path));
      return [...twins].filter((path) => !holders.has(path)).map((path) => ({ holder, path }));
    });
}
