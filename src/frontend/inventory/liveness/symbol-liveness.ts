import type { Codebase } from "../../modules/codebase.js";
import {
  firstName,
  follow,
  importersSeeing,
  localNames,
  ownExposures,
  usersOf,
  type Exposure,
  type Sighting,
} from "../../modules/exposure.js";
import { isSource } from "../../modules/file-roles.js";
import { mayHoldPrompts } from "../text/prompt-signs.js";
import { MODULE_BODY } from "../../modules/top-level.js";
import type { ModuleLiveness } from "./module-liveness.js";

/**
 * How many large importers above a prompt are parsed. Beyond them, a live module that spells the name is taken to use
 * it. Small modules, which wrappers and barrels are, cost a fraction of a hop.
 */
const PARSED_HOPS = 1;
const SMALL_MODULE = { length: 2500, hops: 0.125 };

/** The declarations of an importer that use what it imports. */
export function usersAt(codebase: Codebase, { path, through, local }: Sighting): string[] {
  const bindings = codebase.bindingsOf(path);
  if (!bindings || !through) return [MODULE_BODY];
  return local === undefined ? [through.user ?? MODULE_BODY] : usersOf(bindings, local);
}

/** Modules with prompts are parsed anyway, and those near an entry end a search soonest. */
export function rankOf(codebase: Codebase, modules: ModuleLiveness): (importer: string) => number {
  return (path) => Math.min(modules.distanceOf(path), 99) - (mayHoldPrompts(codebase, path) ? 100 : 0);
}

/** One search from a declaration up through its users, for an entry or for code that runs when its module loads. */
class Search {
  /** The modules that it passed through. */
  readonly modules = new Set<string>();
  readonly seen = new Set<string>();
  /** Whether it came to an export or a dead module, which a file that it did not see could use. */
  hasLeftModule = false;

  constructor(
    private readonly codebase: Codebase,
    private readonly liveness: ModuleLiveness,
    /** Earlier answers. It adds the declarations that it finds live on its way, which keeps long chains linear. */
    private readonly answers: Map<string, boolean>,
  ) {}

  fromDeclaration(path: string, start: string, hops: number): boolean {
    const { codebase, answers } = this;
    this.modules.add(path);
    if (!isSource(path)) return this.fromExport({ path, name: "default", starred: false }, hops);
    this.hasLeftModule ||= !this.liveness.isLive(path);
    if (!this.liveness.isLive(path)) return false;
    const bindings = codebase.bindingsOf(path);
    if (!bindings) return true;
    if (!this.isNew(`${path}#${start}`)) return false;
    /** Each declaration that leads to the start, with the one that it uses. */
    const users = new Map<string, string | undefined>([[start, undefined]]);
    const foundAt = (last: string): true => {
      if (hops < PARSED_HOPS) return true;
      for (let name: string | undefined = last; name !== undefined; name = users.get(name))
        answers.set(`${path}#${name}`, true);
      return true;
    };
    for (const name of users.keys()) {
      if (name === MODULE_BODY || answers.get(`${path}#${name}`)) return foundAt(name);
      for (const user of localNames(bindings, name).flatMap((dotted) => usersOf(bindings, dotted))) {
        const key = `${path}#${user}`;
        if (!users.has(user) && answers.get(key) !== false && (user === MODULE_BODY || this.isNew(key)))
          users.set(user, name);
      }
    }
    for (const name of users.keys()) {
      if (ownExposures(codebase, path, name).some((exposure) => this.fromExport(exposure, hops))) return foundAt(name);
      if (bindings.format === "script" && this.liveness.isUsedAsGlobal(path, name)) return foundAt(name);
    }
    return false;
  }

  private isNew(key: string): boolean {
    return !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  private fromExport(exposure: Exposure, hops: number): boolean {
    const { codebase, liveness } = this;
    if (!this.isNew(`${exposure.path}>${exposure.name}`)) return false;
    this.hasLeftModule = true;
    if (liveness.isOffered(exposure)) return true;
    if (codebase.isAutoImported(exposure.path) && liveness.isUsedAsGlobal(exposure.path, firstName(exposure.name)))
      return true;
    for (const { importer, spells } of importersSeeing(codebase, exposure, rankOf(codebase, liveness))) {
      this.modules.add(importer);
      if (!liveness.isLive(importer)) continue;
      if ((hops <= 0 && spells) || !isSource(importer) || this.seen.size > 2000) return true;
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
      const search = new Search(this.codebase, this.modules, this.answers);
      if (search.fromDeclaration(path, name, this.codebase.parsesEverything ? Infinity : PARSED_HOPS)) answer = true;
      else if (![...search.modules].filter(isSource).some((module) => this.modules.searchForEntries(module))) {
        answer = search.hasLeftModule && this.modules.mayBeUsedUnseen(path);
        if (!answer) for (const passed of search.seen) this.answers.set(passed, false);
      }
    }
    this.answers.set(key, answer);
    return answer;
  }
}
