import { createRequire } from "node:module";
import type * as Jsonc from "jsonc-parser";
import { addTo } from "../../model/groups.js";
import type { Snapshot } from "../../model/snapshot.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "./paths.js";

export type JsonObject = Record<string, unknown>;

export interface Package {
  folder: string;
  manifest: JsonObject;
}

/** What a `tsconfig.json` says of module names, with every path relative to the root. */
export interface CompilerPaths {
  baseUrl?: string;
  paths?: { folder: string; aliases: JsonObject };
  outDir?: string;
  rootDir?: string;
}

const COMPILER_CONFIG = /^[tj]sconfig(?:\..+)?\.json$/;

export function asObject(value: unknown): JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
}

/** The strings of a JSON value, at any depth. */
export function stringsIn(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || depth > 20) return [];
  return Object.values(value).flatMap((item) => stringsIn(item, depth + 1));
}

function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    try {
      return (createRequire(import.meta.url)("jsonc-parser") as typeof Jsonc).parse(text);
    } catch {
      return undefined;
    }
  }
}

/** The `package.json` and `tsconfig.json` files of a snapshot. */
export class Manifests {
  readonly packages = new Map<string, Package>();
  private readonly byName = new Map<string, Package[]>();
  private readonly dependencies = new Set<string>();
  private readonly configFiles = new Map<string, string[]>();
  private readonly configs = new Map<string, CompilerPaths>();
  private readonly configsByFolder = new Map<string, CompilerPaths[]>();

  constructor(
    private readonly snapshot: Snapshot,
    files: readonly string[],
  ) {
    for (const path of files) {
      if (!path.endsWith(".json")) continue;
      if (nameOf(path) === "package.json") this.addPackage(path);
      else if (COMPILER_CONFIG.test(nameOf(path))) addTo(this.configFiles, folderOf(path), path);
    }
  }

  packageOf(path: string): Package | undefined {
    const folder = foldersAbove(path).find((above) => this.packages.has(above));
    return folder === undefined ? undefined : this.packages.get(folder);
  }

  packagesNamed(name: string): Package[] {
    return this.byName.get(name) ?? [];
  }

  /** Whether any manifest lists the package as a dependency. */
  isDependency(name: string): boolean {
    return this.dependencies.has(name);
  }

  /** The nearest folder, from this one up, with a manifest of either kind. */
  scopeOf(folder: string): string {
    let scope = folder;
    while (scope !== "" && !this.packages.has(scope) && !this.configFiles.has(scope)) scope = folderOf(scope);
    return scope;
  }

  /** The compiler settings that may apply in a folder, nearest first. */
  configsFor(folder: string): CompilerPaths[] {
    let configs = this.configsByFolder.get(folder);
    if (!configs) {
      const own = (this.configFiles.get(folder) ?? []).map((path) => this.config(path));
      const inherited = folder === "" ? [] : this.configsFor(folderOf(folder));
      configs = own.length === 0 ? inherited : [...own, ...inherited];
      this.configsByFolder.set(folder, configs);
    }
    return configs;
  }

  private readObject(path: string): JsonObject {
    const content = this.snapshot.read(path);
    return "text" in content ? asObject(parseLeniently(content.text)) : {};
  }

  private addPackage(path: string): void {
    const found = { folder: folderOf(path), manifest: this.readObject(path) };
    this.packages.set(found.folder, found);
    if (typeof found.manifest.name === "string") addTo(this.byName, found.manifest.name, found);
    for (const [key, value] of Object.entries(found.manifest)) {
      if (!/dependencies$/i.test(key)) continue;
      for (const [name, range] of Object.entries(asObject(value))) {
        const linked = typeof range === "string" ? /^(?:file|link):(.*)/.exec(range)?.[1] : undefined;
        if (linked === undefined) this.dependencies.add(name);
        else addTo(this.byName, name, this.linkedPackage(joinPath(found.folder, linked)));
      }
    }
  }

  private linkedPackage(folder: string): Package {
    const path = joinPath(folder, "package.json");
    return { folder, manifest: this.snapshot.has(path) ? this.readObject(path) : {} };
  }

  private config(path: string): CompilerPaths {
    const known = this.configs.get(path);
    if (known) return known;
    const config: CompilerPaths = {};
    this.configs.set(path, config);
    const json = this.readObject(path);
    const folder = folderOf(path);
    for (const parent of stringsIn(json.extends)) {
      const found = this.findExtended(folder, parent);
      if (found) Object.assign(config, this.config(found));
    }
    const options = asObject(json.compilerOptions);
    for (const key of ["baseUrl", "outDir", "rootDir"] as const) {
      const value = options[key];
      if (typeof value === "string") config[key] = joinPath(folder, value);
    }
    if (options.paths) config.paths = { folder, aliases: asObject(options.paths) };
    return config;
  }

  private findExtended(folder: string, specifier: string): string | undefined {
    const { name, subpath } = splitSpecifier(specifier);
    const bases = specifier.startsWith(".")
      ? [joinPath(folder, specifier)]
      : this.packagesNamed(name).map((found) => joinPath(found.folder, subpath));
    return bases
      .flatMap((base) => [base, `${base}.json`, joinPath(base, "tsconfig.json")])
      .find((path) => this.snapshot.has(path));
  }
}

/** `@scope/name/a/b` as the package's name and `./a/b`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = /^(?:@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;
  return { name, subpath: `.${specifier.slice(name.length)}` };
}
