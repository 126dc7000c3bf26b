import { isBuiltin } from "node:module";
import { addTo } from "../../model/groups.js";
import type { Snapshot } from "../../model/snapshot.js";
import { asObject, splitSpecifier, stringsIn, type JsonObject, type Manifests, type Package } from "./manifests.js";
import { folderOf, isInside, joinPath, nameOf, withoutExtension } from "./paths.js";

const SOURCE_EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs"];
const SCRIPT_EXTENSION = /(?:\.d)?\.(?:[cm]?[jt]s|[jt]sx)$/;
const BUILD_PREFIX = /^(?:\.?(?:dist|out|build|lib|output))(?:\/(?:esm?|cjs|mjs|types|node|src))?\//;
const RELATIVE = /^\.\.?(?:\/|$)/;

export function isRelative(specifier: string): boolean {
  return RELATIVE.test(specifier);
}

/** Without a bundler's query (`?raw`) or loader prefix (`raw-loader!`). */
export function bareSpecifier(specifier: string): string {
  return specifier.includes("?") || specifier.includes("!") ? specifier.replace(/^.*!|\?.*$/g, "") : specifier;
}

/** The targets of the best key in an `exports`, `imports` or `paths` table. */
function lookUp(table: JsonObject, key: string): string[] {
  if (Object.hasOwn(table, key)) return stringsIn(table[key]);
  let best: { prefix: string; targets: string[] } | undefined;
  for (const pattern in table) {
    const star = pattern.indexOf("*");
    if (star < 0) continue;
    const [prefix, suffix] = [pattern.slice(0, star), pattern.slice(star + 1)];
    if (!key.startsWith(prefix) || !key.endsWith(suffix) || (best && best.prefix.length > prefix.length)) continue;
    const middle = key.slice(prefix.length, key.length - suffix.length);
    best = { prefix, targets: stringsIn(table[pattern]).map((target) => target.replaceAll("*", () => middle)) };
  }
  return best?.targets ?? [];
}

/** Finds the files that specifiers mean, with nothing installed and nothing built. */
export class Resolver {
  private readonly answers = new Map<string, Map<string, string[]>>();
  private readonly guesses = new Map<string, string[]>();
  private readonly files = new Map<string, string | undefined>();
  private byStem?: Map<string, string[]>;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly manifests: Manifests,
    private readonly production: ReadonlySet<string>,
  ) {}

  /** Every file that the specifier can mean, the likeliest first. Conditional exports give several. */
  resolve(from: string, written: string): string[] {
    // A relative specifier means the same throughout a folder, and any other throughout the scope of its manifests.
    const folder = isRelative(written) ? folderOf(from) : this.manifests.scopeOf(folderOf(from));
    let answers = this.answers.get(folder);
    if (!answers) this.answers.set(folder, (answers = new Map<string, string[]>()));
    let found = answers.get(written);
    if (!found) {
      found = [];
      const specifier = bareSpecifier(written);
      for (const place of this.places(from, specifier)) {
        const file = this.fileAt(place) ?? (specifier.includes("%") ? this.fileAt(decode(place)) : undefined);
        if (file !== undefined && !found.includes(file)) found.push(file);
      }
      answers.set(written, found);
    }
    return found;
  }

  /** The paths at which the specifier's file would be, whether or not it is there. */
  places(from: string, specifier: string): string[] {
    if (isRelative(specifier)) return [joinPath(folderOf(from), specifier)];
    if (specifier.startsWith("node:")) return [];
    const places = this.aliasPlaces(from, specifier);
    if (places.some((place) => this.fileAt(place) !== undefined)) return places;
    const owner = specifier.startsWith("#") ? this.manifests.packageOf(from) : undefined;
    if (owner) {
      const targets = lookUp(asObject(owner.manifest.imports), specifier);
      places.push(...targets.map((target) => joinPath(owner.folder, target)));
    }
    const { name, subpath } = splitSpecifier(specifier);
    for (const found of this.manifests.packagesNamed(name)) places.push(...this.packagePlaces(found, subpath));
    return places;
  }

  /** The files that a specifier could mean under an alias that only a bundler's configuration defines. */
  guess(written: string): string[] {
    let found = this.guesses.get(written);
    if (!found) this.guesses.set(written, (found = this.guessAlias(bareSpecifier(written))));
    return found;
  }

  private guessAlias(specifier: string): string[] {
    if (isRelative(specifier) || specifier.includes(":") || isBuiltin(specifier)) return [];
    if (this.manifests.isDependency(splitSpecifier(specifier).name)) return [];
    const segments = specifier.replace(/^[@~#$]*\/?/, "").split("/");
    for (let skipped = 0; skipped < Math.min(3, segments.length); skipped++) {
      const found = this.endingIn(segments.slice(skipped).join("/"));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** The production files whose path ends with this one, read as a specifier. */
  endingIn(tail: string): string[] {
    const stem = tail.replace(SCRIPT_EXTENSION, "");
    return (this.stems().get(nameOf(stem)) ?? []).filter((path) => {
      const full = `/${path.replace(SCRIPT_EXTENSION, "")}`;
      return full.endsWith(`/${stem}`) || full.endsWith(`/${stem}/index`);
    });
  }

  /** The file at a path as a specifier or manifest gives it. Build output is traced to its source. */
  fileAt(path: string): string | undefined {
    if (this.files.has(path)) return this.files.get(path);
    const listed = this.listedFile(path);
    const file = listed === undefined ? undefined : (this.snapshot.linkTarget(listed) ?? listed);
    this.files.set(path, file);
    return file;
  }

  private listedFile(path: string): string | undefined {
    const direct = this.probe(path);
    if (direct !== undefined && this.production.has(direct)) return direct;
    for (const source of this.sourcePaths(path)) {
      const file = this.probe(source);
      if (file !== undefined) return file;
    }
    return direct;
  }

  private probe(path: string): string | undefined {
    const { snapshot } = this;
    const stem = path.replace(SCRIPT_EXTENSION, "");
    if (stem === path && snapshot.has(path)) return path;
    if (stem !== path && !path.endsWith(".js") && !/\.d\.[cm]?ts$/.test(path) && snapshot.has(path)) return path;
    for (const extension of SOURCE_EXTENSIONS) if (snapshot.has(stem + extension)) return stem + extension;
    const index = joinPath(path, "index");
    for (const extension of SOURCE_EXTENSIONS) if (snapshot.has(index + extension)) return index + extension;
    const main = this.manifests.packages.get(path)?.manifest.main;
    const target = typeof main === "string" ? joinPath(path, main) : path;
    return this.manifests.packages.has(target) || target === path ? undefined : this.probe(target);
  }

  private sourcePaths(path: string): string[] {
    const sources: string[] = [];
    const folder = this.manifests.packageOf(path)?.folder ?? "";
    for (const { outDir, rootDir } of this.manifests.configsFor(folder)) {
      if (!outDir || !isInside(path, outDir)) continue;
      sources.push(joinPath(rootDir ?? joinPath(folder, "src"), path.slice(outDir.length)));
    }
    const inner = folder === "" ? path : path.slice(folder.length + 1);
    const rest = inner.replace(BUILD_PREFIX, "");
    if (rest !== inner) sources.push(...["src", "source", "."].map((root) => joinPath(folder, `${root}/${rest}`)));
    return sources;
  }

  private aliasPlaces(from: string, specifier: string): string[] {
    const configs = this.manifests.configsFor(folderOf(from));
    let missing: string[] = [];
    for (const { baseUrl, paths } of configs) {
      const places = paths ? lookUp(paths.aliases, specifier).map((to) => joinPath(baseUrl ?? paths.folder, to)) : [];
      const candidates = baseUrl === undefined ? places : [...places, joinPath(baseUrl, specifier)];
      const found = candidates.find((place) => this.fileAt(place) !== undefined);
      if (found !== undefined) return [found];
      if (missing.length === 0) missing = places;
    }
    return missing;
  }

  private packagePlaces({ folder, manifest }: Package, subpath: string): string[] {
    const table = asObject(manifest.exports);
    const hasSubpaths = Object.keys(table).some((key) => key.startsWith("."));
    const targets = lookUp(hasSubpaths ? table : { ".": manifest.exports }, subpath);
    if (subpath === ".") targets.push(...stringsIn([manifest.source, manifest.module, manifest.main]));
    const places = targets.map((target) => joinPath(folder, target));
    if (places.some((place) => this.fileAt(place) !== undefined)) return places;
    return [...places, joinPath(folder, subpath), joinPath(folder, `src/${subpath}`)];
  }

  private stems(): Map<string, string[]> {
    if (this.byStem) return this.byStem;
    this.byStem = new Map();
    for (const path of this.production) {
      const stem = SCRIPT_EXTENSION.test(path) ? withoutExtension(nameOf(path)) : nameOf(path);
      addTo(this.byStem, stem, path);
      if (stem === "index") addTo(this.byStem, nameOf(folderOf(path)), path);
    }
    return this.byStem;
  }
}

function decode(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
