import type { Codebase } from "../../modules/codebase.js";
import type { Bindings } from "../../modules/bindings.js";
import {
  follow,
  localNames,
  maySee,
  ownExposures,
  spells,
  type Exposure,
  type Sighting,
} from "../../modules/exposure.js";
import { isInBuildFolder, isSource } from "../../modules/file-roles.js";
import { mayHoldPrompts } from "../text/prompt-signs.js";
import { MODULE_BODY } from "../../modules/top-level.js";
import type { ModuleLiveness } from "./module-liveness.js";

/**
 * How many large importers above a prompt are parsed. Beyond them, a live module that spells the name is taken to use
 * it. Small modules, which wrappers and barrels are, cost a fraction of a hop.
 */
const PARSED_HOPS = 1;
const SMALL_MODULE = { length: 2500, hops: 0.125 };

/** The declarations that use a dotted name, a part of it or the whole that it is part of. */
export function usersOf(bindings: Bindings, dotted: string): string[] {
  const overlaps = (used: string): boolean =>
    used === dotted || used.startsWith(`${dotted}.`) || dotted.startsWith(`${used}.`);
  return bindings.uses.flatMap(([used, users]) => (overlaps(used) ? users : []));
}

/** The declarations of an importer that use what it imports. */
export function usersAt(codebase: Codebase, { path, through, local }: Sighting): string[] {
  const bindings = codebase.bindingsOf(path);
  if (!bindings || !through) return [MODULE_BODY];
  return local === undefined ? [through.user ?? MODULE_BODY] : usersOf(bindings, local);
}

/** One search from a declaration up through its users, for an entry or for code that runs when its module loads. */
class Search {
  /** The modules that it passed through. */
  readonly modules = new Set<string>();
  private readonly seen = new Set<string>();

  constructor(
    private readonly codebase: Codebase,
    private readonly liveness: ModuleLiveness,
  ) {}

  fromDeclaration(path: string, start: string, hops: number): boolean {
    this.modules.add(path);
    if (isSource(path) && !this.liveness.isLive(path)) return false;
    const names = [start];
    if (isSource(path)) {
      const bindings = this.codebase.bindingsOf(path);
      if (!bindings) return true;
      if (!this.isNew(`${path}#${start}`)) return false;
      for (const name of names) {
        if (name === MODULE_BODY) return true;
        const users = localNames(bindings, name).flatMap((dotted) => usersOf(bindings, dotted));
        names.push(...users.filter((user) => user === MODULE_BODY || this.isNew(`${path}#${user}`)));
      }
    }
    const exposures = names.flatMap((name) => ownExposures(this.codebase, path, name));
    return exposures.some((exposure) => this.fromExport(exposure, hops));
  }

  private isNew(key: string): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  private fromExport(exposure: Exposure, hops: number): boolean {
    const { codebase, liveness } = this;
    if (!this.isNew(`${exposure.path}>${exposure.name}`)) return false;
    // What a published package passes on is for its users, and its build output is not the place to delete anything.
    const isOffered = !exposure.starred || isInBuildFolder(exposure.path);
    if (isOffered && isSource(exposure.path) && liveness.isEntry(exposure.path)) return true;
    // Modules with prompts are parsed anyway, and those near an entry end the search soonest.
    const cost = (path: string): number =>
      Math.min(liveness.distanceOf(path), 99) - (mayHoldPrompts(codebase, path) ? 100 : 0);
    for (const importer of codebase.modulesImporting(exposure.path).toSorted((a, b) => cost(a) - cost(b))) {
      if (!maySee(codebase, importer, exposure)) continue;
      this.modules.add(importer);
      if (!liveness.isLive(importer)) continue;
      if ((hops <= 0 && spells(codebase, importer, exposure)) || !isSource(importer) || this.seen.size > 2000)
        return true;
      const { sightings, onward } = follow(codebase, exposure, importer);
      const users = sightings.flatMap((sighting) => usersAt(codebase, sighting));
      const left = hops - (codebase.scanOf(importer).length < SMALL_MODULE.length ? SMALL_MODULE.hops : 1);
      if (users.some((user) => this.fromDeclaration(importer, user, left))) return true;
      if (onward.some((next) => this.fromExport(next, hops))) return true;
    }
    return exposure.name === "default" && isSource(exposure.path) && this.isForAHost(exposure);
  }

  /** A default export that no module takes is there for a host, even if a helper is imported from beside it. */
  private isForAHost(exposure: Exposure): boolean {
    return this.codebase.modulesImporting(exposure.path).every((importer) => {
      const { sightings, onward } = follow(this.codebase, exposure, importer);
      return sightings.length + onward.length === 0;
    });
  }
}

/** Whether production code can reach a top-level declaration, or a text file through its imports. */
export class SymbolLiveness {
  private readonly answers = new Map<string, boolean>();

  constructor(
    private readonly codebase: Codebase,
    readonly modules: ModuleLiveness,
  ) {}

  isLive(path: string, name: string): boolean {
    const key = `${path}#${name}`;
    let answer = this.answers.get(key);
    while (answer === undefined) {
      const search = new Search(this.codebase, this.modules);
      if (search.fromDeclaration(path, name, this.codebase.parsesEverything ? Infinity : PARSED_HOPS)) answer = true;
      else if (![...search.modules].filter(isSource).some((module) => this.modules.searchForEntries(module)))
        answer = false;
    }
    this.answers.set(key, answer);
    return answer;
  }
}
