import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { PromptwireError } from "../../model/errors.js";
import type { Snapshot } from "../../model/snapshot.js";
import { findRoot } from "../../snapshot/open.js";
import type { MapOptions } from "../commands/options.js";

/** What is analysed, and which part of it is reported. */
export interface Scope {
  /** Absolute, with links resolved. */
  root: string;
  /** The git top level, which lies above a root that names a sub-folder. Outside git, the root. */
  top: string;
  /** Relative to the root. Empty when everything is reported. */
  paths: string[];
}

export function scopeOf({ root: given, paths = [] }: MapOptions): Scope {
  const root = given === undefined ? rootAround(paths) : givenRoot(given);
  const top = given === undefined ? root : findRoot(root).root;
  const inside = paths.map((path) => {
    const fromRoot = given !== undefined && (existsSync(resolve(root, path)) || !existsSync(path));
    const place = pathInside(root, fromRoot ? resolve(root, path) : path);
    if (place !== undefined) return place;
    throw new PromptwireError(`${path} lies outside ${root}. Give paths of one repository at a time.`);
  });
  return { root, top, paths: inside.includes("") ? [] : inside };
}

export function isReported({ paths }: Scope, path: string): boolean {
  return paths.length === 0 || paths.some((wanted) => path === wanted || path.startsWith(`${wanted}/`));
}

/** For a prompt, a function or a request, whose id is a path, or a path with `#name`. */
export function isIdReported(scope: Scope, id: string): boolean {
  return isReported(scope, id) || scope.paths.some((wanted) => id.startsWith(`${wanted}#`));
}

/** A mistyped path would otherwise give a clean report. */
export function checkPathsExist(scope: Scope, snapshots: readonly Snapshot[]): void {
  for (const wanted of scope.paths) {
    const holds = (path: string): boolean => isReported({ ...scope, paths: [wanted] }, path);
    if (existsSync(join(scope.root, wanted)) || snapshots.some(({ paths }) => paths.some(holds))) continue;
    throw new PromptwireError(`${wanted} does not exist in ${scope.root}. Give a file or folder of the repository.`);
  }
}

/** The path from the root, with forward slashes; undefined if it lies outside. It need not exist. */
export function pathInside(root: string, path: string): string | undefined {
  const inside = relative(root, realPlace(path)).replaceAll(sep, "/");
  return inside === ".." || inside.startsWith("../") || isAbsolute(inside) ? undefined : inside;
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** With the links among its folders resolved. A link to a file is a file of the repository in its own right. */
export function realPlace(path: string): string {
  const absolute = resolve(path);
  if (isFolder(absolute)) return realpathSync.native(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPlace(dirname(absolute)), basename(absolute));
}

function givenRoot(root: string): string {
  findRoot(root);
  if (!isFolder(root)) throw new PromptwireError(`${root} is not a folder. Give the folder to analyse as the root.`);
  return realpathSync.native(root);
}

function rootAround(paths: readonly string[]): string {
  const [first = "."] = paths;
  if (!existsSync(first)) {
    // It may still be in the commit or the index of the repository at hand.
    const here = findRoot(".");
    return here.git && pathInside(here.root, first) !== undefined ? here.root : findRoot(first).root;
  }
  const { root, git } = findRoot(first);
  if (git || (paths.length <= 1 && isFolder(first))) return root;

  // Outside git, the folder of a single file would leave out the code that loads it.
  const holdsAll = (folder: string): boolean => paths.every((path) => pathInside(folder, path) !== undefined);
  const here = realpathSync.native(".");
  if (holdsAll(here)) return here;
  for (let folder = root; dirname(folder) !== folder; folder = dirname(folder)) {
    if (holdsAll(folder) && existsSync(join(folder, "package.json"))) return folder;
  }
  return root;
}

/** What to put before a path from the root to make it a path from the git top level. */
export function prefixOf({ root, top }: Scope): string {
  return root === top ? "" : `${pathInside(top, root)}/`;
}

/** A commit or the index, seen from a root below the git top level. */
export function seenFromRoot(scope: Scope, whole: Snapshot): Snapshot {
  const prefix = prefixOf(scope);
  if (prefix === "") return whole;
  const inner = (path: string): string => path.slice(prefix.length);
  const inside = (paths: readonly string[]): string[] => paths.filter((path) => path.startsWith(prefix)).map(inner);
  return {
    paths: inside(whole.paths),
    has: (path) => whole.has(prefix + path),
    read: (path) => whole.read(prefix + path),
    linkTarget(path) {
      const target = whole.linkTarget(prefix + path);
      return typeof target !== "string" ? target : target.startsWith(prefix) ? inner(target) : null;
    },
    contentKey: (path) => whole.contentKey(prefix + path),
    ignored: (paths) => new Set([...whole.ignored(paths.map((path) => prefix + path))].map(inner)),
    shortfall() {
      const { unfetched = [], standIns = [] } = whole.shortfall?.() ?? {};
      return { unfetched: inside(unfetched), standIns: inside(standIns) };
    },
  };
}
