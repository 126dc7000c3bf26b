import { addTo } from "../../model/groups.js";
import type { Codebase } from "../modules/codebase.js";

const CLASS_HEAD = /\bclass (\w[^{]{0,300})\{/g;
const MEMBER = /\n[ \t]+(?:[a-z]+ )*\*? ?([\w$]+)(?:<[^()\n]*>)?(?:\((?![^\n]*\);\n)| = )/g;
const METHOD_CALL = /\.([\w$]+)(?:\?\.|<[^()\n]*>)?\(/g;

function namesIn(text: string, pattern: RegExp): string {
  const names = new Set<string>();
  for (const match of text.matchAll(pattern)) names.add(match[1]!);
  return [...names].join(" ");
}

const SEARCHES = {
  /** The classes that a module declares, extends or implements. */
  types: (text: string): string => (text.includes("class ") ? namesIn(text, CLASS_HEAD).replace(/\W+/g, " ") : ""),
  members: (text: string): string => (text.search(CLASS_HEAD) === -1 ? "" : namesIn(text, MEMBER)),
  calls: (text: string): string => namesIn(text, METHOD_CALL),
};

/** Which modules have a name in some part, by their text. It says which are worth parsing. */
export class NameIndex {
  private readonly indexes = new Map<string, Map<string, string[]>>();

  constructor(private readonly codebase: Codebase) {}

  modulesWith(part: keyof typeof SEARCHES, name: string): string[] {
    let index = this.indexes.get(part);
    if (!index) {
      this.indexes.set(part, (index = new Map<string, string[]>()));
      for (const path of this.codebase.productionSources) {
        const names = this.codebase.search(`names of ${part}`, path, SEARCHES[part]);
        for (const word of names ? new Set(names.split(" ")) : []) addTo(index, word, path);
      }
    }
    return index.get(name) ?? [];
  }
}
