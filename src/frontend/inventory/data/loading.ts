import { oneOf } from "../../../knowledge/words.js";
import { indexBy } from "../../../model/groups.js";
import type { Death } from "../../../model/prompt.js";
import type { Remark } from "../../../model/span.js";
import { isSource } from "../../modules/file-roles.js";
import { extensionOf, folderOf, isInside, nameOf, withoutExtension } from "../../modules/paths.js";
import { importSites, type Wiring } from "../liveness/wiring.js";
import { isOutsideFile } from "../paths/outside-files.js";
import type { Reference } from "../paths/references.js";

/** Code that can reach a key without spelling it. */
const COMPUTED_ACCESS =
  /[\w)\]](?:\?\.)?\[[^\]"'\d]|Object\.(?:keys|values|entries|assign)|\.\.\.\w| in \w+\)|stringify\(/;

/** Files of one kind lie in one folder and have one extension. */
export function kindOf(path: string): string {
  return `${folderOf(path)}/${extensionOf(path)}`;
}

/** What loads the data files. Any host may load one by its place, so it takes proof to call one dead. */
export class DataLoading {
  private modulesByWord?: Map<string, { module: string }[]>;
  private readonly found = new Map<string, Reference[]>();

  constructor(private readonly wiring: Wiring) {}

  loadersOf(path: string): Remark[] {
    const { liveness } = this.wiring;
    const reads = this.referencesTo(path)
      .filter(({ span, user, reach }) => reach !== "loose" && (user === undefined || liveness.isLive(span.path, user)))
      .map(({ span, reach }) => ({ span, message: reach === "exact" ? "loaded here" : "a path here can reach it" }));
    return [...importSites(this.wiring, path, "default"), ...reads];
  }

  /** A file is dead if only dead modules import it, or if its siblings are loaded one by one and it is left out. */
  deathOf(path: string, siblings: string[]): Death | undefined {
    const { codebase, liveness, deaths, isEntry } = this.wiring;
    const importers = codebase.modulesImporting(path);
    if (isEntry(path) || importers.some((it) => liveness.modules.isLive(it))) return undefined;
    const isLoadedAlone = (file: string): boolean =>
      codebase.modulesImporting(file).length > 0 || this.referencesTo(file).some(({ reach }) => reach === "exact");
    if (this.referencesTo(path).length > 0 || !siblings.some(isLoadedAlone)) return undefined;
    const stem = oneOf([withoutExtension(nameOf(path))]);
    const folder = oneOf([nameOf(folderOf(path))]);
    const naming = new RegExp(
      `["'\`/]${stem}["'\`.]|[:=-] ${stem}$|\\b${stem}\\.(?:json|ya?ml|toml)|\\b${folder}/(?:[*$%{<]|["'\`])`,
      "m",
    );
    return this.isSpelled(naming, [path, ...importers]) ? undefined : deaths.ofFile(path, []);
  }

  /** Whether the modules that load a file take its keys by name alone, and nothing spells this one. */
  isKeyUnread(path: string, key: string): boolean {
    const { codebase, isEntry } = this.wiring;
    const modules = this.loadersOf(path).map(({ span }) => span.path);
    const mayPassOn = (module: string): boolean => {
      const text = codebase.textOf(module);
      return COMPUTED_ACCESS.test(text) || /^export (?:default|\{|const \w+(?::[^=]+)? = (?!async|\())/m.test(text);
    };
    if (isEntry(path) || modules.length === 0 || modules.some(mayPassOn)) return false;
    return !this.isSpelled(new RegExp(`(?<![\\w$])${oneOf([key])}(?![\\w$])`), [path]);
  }

  private isSpelled(pattern: RegExp, except: string[]): boolean {
    const { codebase } = this.wiring;
    return [...codebase.productionFiles].some(
      (file) =>
        (isSource(file) || isOutsideFile(file)) && !except.includes(file) && pattern.test(codebase.textOf(file)),
    );
  }

  private referencesTo(path: string): Reference[] {
    const { codebase, references } = this.wiring;
    let found = this.found.get(path);
    if (found) return found;
    const byWord = (this.modulesByWord ??= indexBy(
      codebase.modules.flatMap((module) => codebase.scanOf(module).pathWords.map((word) => ({ module, word }))),
      ({ word }) => word,
    ));
    const naming = (named: string): string[] => (byWord.get(nameOf(named)) ?? []).map(({ module }) => module);
    // A path to the file spells its folder too, unless it starts in that folder or below.
    const folder = folderOf(path);
    const modules = new Set([...naming(path).filter((module) => isInside(module, folder)), ...naming(folder)]);
    found = [...modules].flatMap((module) => references.reaching(references.usesIn(module), path));
    this.found.set(path, found);
    return found;
  }
}
