import type { Remark } from "../../../model/span.js";
import type { Codebase } from "../../modules/codebase.js";
import { firstName } from "../../modules/exposure.js";
import { isSource } from "../../modules/file-roles.js";
import { lineAt } from "../../modules/scan.js";
import { Deaths } from "./deaths.js";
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
  const references = new References(codebase);
  const modules = new ModuleLiveness(codebase, references, isEntry);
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
  return codebase.modulesImporting(path).flatMap((importer) => {
    if (importer === path || !liveness.modules.isLive(importer)) return [];
    const leadsHere = (specifier: string): boolean => codebase.targetsOf(importer, specifier).includes(path);
    if (!isSource(path)) {
      const parsed = codebase.bindingsOf(importer)?.imports.find(({ specifier }) => leadsHere(specifier));
      if (parsed) return [{ span: parsed.span, message: "imported here" }];
    }
    const text = codebase.textOf(importer);
    const word = name === "default" ? codebase.scanOf(importer).specifiers.find(leadsHere) : firstName(name);
    const offset = word === undefined ? -1 : text.indexOf(word);
    return offset < 0 ? [] : [{ span: lineSpan(importer, lineAt(text, offset)), message: "imported here" }];
  });
}
