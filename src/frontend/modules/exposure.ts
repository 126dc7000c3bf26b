import { addTo, indexBy } from "../../model/groups.js";
import type { Codebase } from "./codebase.js";
import type { Bindings, Import } from "./bindings.js";
import { isSource } from "./file-roles.js";
import { WordFinder } from "./words.js";

/** A value as one module exports it. `name` is dotted when the value is inside a namespace. */
export interface Exposure {
  path: string;
  name: string;
  /** Whether it is only there through `export *`. */
  starred: boolean;
}

/** A value as one module imports it. */
export interface Sighting {
  path: string;
  /** Undefined in a module that cannot be parsed. */
  through?: Import;
  /** The dotted name that it has there. */
  local?: string;
}

const DEEPEST_NAME = 4;
/** An import that takes a module whole: `* as a from`, `* from`, `import(…)` or `require(…)`. */
const WHOLE_IMPORT =
  /(?:\*\s*(?:as\s+[\w$]+\s+)?from|(?:import|require)\s*\(\s*(?:\/\*[^*]*\*\/)?)\s*["'`]([^"'`\n]+)/g;

export function firstName(dotted: string): string {
  const dot = dotted.indexOf(".");
  return dot < 0 ? dotted : dotted.slice(0, dot);
}

interface Index {
  exports: Map<string, Bindings["exports"]>;
  members: Map<string, Bindings["members"]>;
  users: Map<string, string[]>;
  /** The users of each dotted name that starts with the key. */
  usersBelow: Map<string, string[]>;
}

const indexes = new WeakMap<Bindings, Index>();

/** `a` and `a.b` for `a.b.c`. */
function startsOf(dotted: string): string[] {
  return Array.from(dotted.matchAll(/\./g), ({ index }) => dotted.slice(0, index));
}

function indexOf(bindings: Bindings): Index {
  let index = indexes.get(bindings);
  if (index) return index;
  index = {
    exports: indexBy(bindings.exports, ([local]) => local),
    members: indexBy(bindings.members, ([name]) => name),
    users: new Map(bindings.uses),
    usersBelow: new Map(),
  };
  for (const [dotted, users] of bindings.uses)
    for (const start of startsOf(dotted)) for (const user of users) addTo(index.usersBelow, start, user);
  indexes.set(bindings, index);
  return index;
}

/** The declarations that use a dotted name, a part of it or the whole that it is part of. */
export function usersOf(bindings: Bindings, dotted: string): string[] {
  const { users, usersBelow } = indexOf(bindings);
  return [...[dotted, ...startsOf(dotted)].flatMap((name) => users.get(name) ?? []), ...(usersBelow.get(dotted) ?? [])];
}

/** The dotted names that a top-level declaration has inside its module. */
export function localNames(bindings: Bindings, name: string): string[] {
  return [name, ...(indexOf(bindings).members.get(name) ?? []).map(([, dotted]) => dotted)];
}

function exportsOfLocal(path: string, bindings: Bindings, dotted: string): Exposure[] {
  const first = firstName(dotted);
  const pairs = indexOf(bindings).exports.get(first) ?? [];
  return pairs.map(([, exported]) => ({ path, name: exported + dotted.slice(first.length), starred: false }));
}

/** The names that a module exports its own declaration under. A text file exports `default`. */
export function ownExposures(codebase: Codebase, path: string, name: string): Exposure[] {
  if (!isSource(path)) return [{ path, name: "default", starred: false }];
  const bindings = codebase.bindingsOf(path);
  return bindings ? localNames(bindings, name).flatMap((dotted) => exportsOfLocal(path, bindings, dotted)) : [];
}

/** A finder of words in one file. */
export function wordsOf(codebase: Codebase, path: string): WordFinder {
  return codebase.once("words", path, () => new WordFinder([path], () => codebase.textOf(path)));
}

function takesWhole(codebase: Codebase, importer: string, path: string): boolean {
  return codebase
    .remember("whole-imports", importer, () =>
      Array.from(codebase.textOf(importer).matchAll(WHOLE_IMPORT), ([, specifier = ""]) => specifier),
    )
    .some((specifier) => codebase.targetsOf(importer, specifier).includes(path));
}

/** The default import of a CommonJS module is the whole of it. Its summary is at hand, since it gave the exposure. */
function isCommonJs(codebase: Codebase, path: string): boolean {
  return isSource(path) && codebase.bindingsOf(path)?.format === "commonjs";
}

/**
 * The importers whose text could refer to an export, those that spell its name first. It saves parsing most importers
 * of a popular module. A default export can go by any name.
 */
export function* importersSeeing(
  codebase: Codebase,
  { path, name }: Exposure,
  rank?: (importer: string) => number,
): Generator<{ importer: string; spells: boolean }> {
  const { importers, words } = codebase.once(rank ? "ranked-importers" : "plain-importers", path, () => {
    const all = codebase.modulesImporting(path);
    const importers = rank ? all.toSorted((a, b) => rank(a) - rank(b)) : all;
    return { importers, words: new WordFinder(importers, (importer) => codebase.textOf(importer)) };
  });
  const spelling = new Set<string>();
  const isDefault = firstName(name) === "default";
  for (const [importer] of isDefault ? importers.map((it) => [it] as const) : words.firstPlaces(firstName(name))) {
    spelling.add(importer);
    yield { importer, spells: true };
  }
  if (isDefault) return;
  const others = codebase.once("whole-importers", path, () =>
    importers.filter((it) => codebase.parsesEverything || isCommonJs(codebase, path) || takesWhole(codebase, it, path)),
  );
  for (const importer of others) if (!spelling.has(importer)) yield { importer, spells: false };
}

/** What a module takes from a file under one name, or `*`. */
export function importsOf(codebase: Codebase, importer: string, path: string, imported: string): Import[] {
  const index = codebase.once("imports", importer, () => {
    const byTarget = new Map<string, Import[]>();
    for (const taken of codebase.bindingsOf(importer)?.imports ?? [])
      for (const target of codebase.targetsOf(importer, taken.specifier))
        addTo(byTarget, `${target}#${taken.imported}`, taken);
    return byTarget;
  });
  return index.get(`${path}#${imported}`) ?? [];
}

/** What one importer makes of an export: where it holds the value, and how it exports it again. */
export function follow(
  codebase: Codebase,
  exposure: Exposure,
  path: string,
): { sightings: Sighting[]; onward: Exposure[] } {
  const bindings = codebase.bindingsOf(path);
  if (!bindings) return { sightings: [{ path }], onward: [] };
  const sightings: Sighting[] = [];
  const onward: Exposure[] = [];
  const first = firstName(exposure.name);
  const names = new Set([first, "*", ...(isCommonJs(codebase, exposure.path) ? ["default"] : [])]);
  for (const through of [...names].flatMap((name) => importsOf(codebase, path, exposure.path, name))) {
    const { imported, local, exported } = through;
    const rest = imported === first ? exposure.name.slice(first.length) : `.${exposure.name}`;
    if (exported === "*") {
      if (first !== "default") onward.push({ path, name: exposure.name, starred: true });
    } else if (exported !== undefined) {
      const wrapsItself = path === exposure.path && exported === first;
      if (!wrapsItself) onward.push({ path, name: exported + rest, starred: false });
    } else if (local !== undefined) {
      sightings.push({ path, through, local: local + rest });
      onward.push(...exportsOfLocal(path, bindings, local + rest));
    } else if (through.user !== undefined) sightings.push({ path, through });
  }
  return { sightings, onward: onward.filter(({ name }) => name.split(".").length <= DEEPEST_NAME) };
}

/** Every name that a top-level declaration is exported under, and every module that imports it, through any re-exports. */
export function* spreadOf(
  codebase: Codebase,
  path: string,
  name: string,
  rank?: (importer: string) => number,
): Generator<Exposure | Sighting> {
  const exposures = new Map(ownExposures(codebase, path, name).map((it) => [`${it.path}#${it.name}`, it]));
  for (const exposure of exposures.values()) {
    yield exposure;
    for (const { importer } of importersSeeing(codebase, exposure, rank)) {
      const { sightings, onward } = follow(codebase, exposure, importer);
      yield* sightings;
      for (const next of onward) exposures.set(`${next.path}#${next.name}`, next);
    }
  }
}

export function isExposure(step: Exposure | Sighting): step is Exposure {
  return "starred" in step;
}

export function sightingsOf(codebase: Codebase, path: string, name: string): Sighting[] {
  return [...spreadOf(codebase, path, name)].flatMap((step) => (isExposure(step) ? [] : [step]));
}

/** The module that declares what another knows by a top-level name, a value or a type, and its name there. */
export function originOf(codebase: Codebase, path: string, local: string): { path: string; name: string } | undefined {
  const seen = new Set<string>();
  const through = (from: string, { specifier }: Import, name: string): ReturnType<typeof originOf> => {
    const target = codebase.resolve(from, specifier);
    if (target === undefined || seen.has(`${target}#${name}`)) return undefined;
    seen.add(`${target}#${name}`);
    if (!isSource(target)) return { path: target, name };
    const text = codebase.textOf(target);
    const bindings = text.includes(name) || text.includes("export *") ? codebase.bindingsOf(target) : undefined;
    if (!bindings) return undefined;
    const own = bindings.exports.find(([, exported]) => exported === name);
    if (own || bindings.typeExports.includes(name)) return behind(target, own?.[0] ?? name);
    const imports = [...bindings.imports, ...bindings.typeImports];
    const passed = imports.find(({ exported }) => exported === name);
    if (passed) return passed.imported === "*" ? undefined : through(target, passed, passed.imported);
    for (const star of imports) {
      const found = star.exported === "*" ? through(target, star, name) : undefined;
      if (found) return found;
    }
    return undefined;
  };
  const behind = (from: string, name: string): ReturnType<typeof originOf> => {
    const bindings = codebase.bindingsOf(from);
    const taken = bindings && [...bindings.imports, ...bindings.typeImports].find((it) => it.local === name);
    if (!taken) return { path: from, name };
    return taken.imported === "*" ? undefined : through(from, taken, taken.imported);
  };
  return behind(path, local);
}
