import type { Codebase } from "./codebase.js";
import type { Bindings, Import } from "./bindings.js";
import { isSource } from "./file-roles.js";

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

/** The dotted names that a top-level declaration has inside its module. */
export function localNames(bindings: Bindings, name: string): string[] {
  return [name, ...bindings.members.filter(([member]) => member === name).map(([, dotted]) => dotted)];
}

function exportsOfLocal(path: string, bindings: Bindings, dotted: string): Exposure[] {
  const first = firstName(dotted);
  return bindings.exports
    .filter(([local]) => local === first)
    .map(([, exported]) => ({ path, name: exported + dotted.slice(first.length), starred: false }));
}

/** The names that a module exports its own declaration under. A text file exports `default`. */
export function ownExposures(codebase: Codebase, path: string, name: string): Exposure[] {
  if (!isSource(path)) return [{ path, name: "default", starred: false }];
  const bindings = codebase.bindingsOf(path);
  return bindings ? localNames(bindings, name).flatMap((dotted) => exportsOfLocal(path, bindings, dotted)) : [];
}

/** Whether a module's text has the export's name. A default export can go by any name. */
export function spells(codebase: Codebase, importer: string, { name }: Exposure): boolean {
  return firstName(name) === "default" || codebase.textOf(importer).includes(firstName(name));
}

/** Whether the module's text could refer to the export. It saves parsing most importers of a popular module. */
export function maySee(codebase: Codebase, importer: string, exposure: Exposure): boolean {
  if (codebase.parsesEverything || spells(codebase, importer, exposure)) return true;
  return codebase
    .remember("whole-imports", importer, () =>
      Array.from(codebase.textOf(importer).matchAll(WHOLE_IMPORT), ([, specifier = ""]) => specifier),
    )
    .some((specifier) => codebase.targetsOf(importer, specifier).includes(exposure.path));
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
  for (const through of bindings.imports) {
    const { imported, local, exported } = through;
    if (imported !== "*" && imported !== first) continue;
    if (!codebase.targetsOf(path, through.specifier).includes(exposure.path)) continue;
    const rest = imported === "*" ? `.${exposure.name}` : exposure.name.slice(first.length);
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

/** Every module that imports a top-level declaration, through any re-exports. */
export function sightingsOf(codebase: Codebase, path: string, name: string): Sighting[] {
  const exposures = new Map(ownExposures(codebase, path, name).map((it) => [`${it.path}#${it.name}`, it]));
  const found: Sighting[] = [];
  for (const exposure of exposures.values()) {
    for (const importer of codebase.modulesImporting(exposure.path)) {
      if (!maySee(codebase, importer, exposure)) continue;
      const { sightings, onward } = follow(codebase, exposure, importer);
      found.push(...sightings);
      for (const next of onward) exposures.set(`${next.path}#${next.name}`, next);
    }
  }
  return found;
}
