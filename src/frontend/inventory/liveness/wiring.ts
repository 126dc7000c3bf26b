import type { Remark, Span } from "../../../model/span.js";
import type { Codebase } from "../../modules/codebase.js";
import { firstName, importsOf } from "../../modules/exposure.js";
import { isSource } from "../../modules/file-roles.js";
import { lineAt } from "../../modules/scan.js";
import { WordFinder } from "../../modules/words.js";
import { Deaths, importLine } from "./deaths.js";
import { entriesOf } from "./entries.js";
import { ModuleLiveness } from "./module-liveness.js";
import { References, lineSpan } from "../paths/references.js";
import { SymbolLiveness } from "./symbol-liveness.js";

/** What is known about how the files of a codebase reach each other. */
export interface Wiring {
  codebase: Codebase;
  references: References;
  liveness: SymbolLiveness;
  deaths: Deaths;
  /** Whether the configuration says that a file is loaded in a way that the source does not show. */
  isEntry(this: void, path: string): boolean;
}

export function wiringOf(codebase: Codebase, isEntry: (path: string) => boolean): Wiring {
  const entries = entriesOf(codebase, isEntry);
  const references = new References(codebase, new Set(entries));
  const modules = new ModuleLiveness(codebase, references, entries);
  return {
    codebase,
    references,
    liveness: new SymbolLiveness(codebase, modules),
    deaths: new Deaths(codebase, modules),
    isEntry,
  };
}

/** The live modules that import a text file, or that import a source file and spell one of its names. */
export function importSites({ codebase, liveness }: Wiring, path: string, name: string): Remark[] {
  return codebase.once("import-sites", `${path}#${name}`, () => {
    const importers = codebase.once("importer-words", path, () => {
      const all = codebase.modulesImporting(path).filter((it) => it !== path);
      return { all, words: new WordFinder(all, (importer) => codebase.textOf(importer)) };
    });
    const isLive = (importer: string): boolean => liveness.modules.isLive(importer);
    const at = (importer: string, offset: number): Span =>
      lineSpan(importer, lineAt(codebase.textOf(importer), offset));
    const spanOfImport = (importer: string): Span => {
      const [parsed] = isSource(path) ? [] : ["default", "*"].flatMap((it) => importsOf(codebase, importer, path, it));
      return parsed?.span ?? importLine(codebase, importer, path);
    };
    const spans =
      name === "default"
        ? importers.all.filter(isLive).map(spanOfImport)
        : [...importers.words.firstPlaces(firstName(name))].flatMap(([it, offset]) =>
            isLive(it) ? [at(it, offset)] : [],
          );
    return spans.map((span) => ({ span, message: "imported here" }));
  });
}
