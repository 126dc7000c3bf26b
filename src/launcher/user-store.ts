import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder, Store } from "../engine/storage/store.js";
import { isFolder, realPlace } from "../engine/session/scope.js";

/**
 * The user's cache, if it may hold code. What is analysed is not yet known, so this refuses a cache in any folder that
 * could turn out to be: a repository, a package, the working folder, or what an argument names.
 */
export function storeForCode(args: readonly string[], build: string): Store | undefined {
  if (args.some((arg) => /^--(?:no-cache|cache\b)/.test(arg))) return undefined;
  try {
    const named = args.map((arg) => arg.replace(/^--[\w-]+=/, "")).filter((path) => existsSync(path));
    const trees = [".", process.env.GIT_WORK_TREE || ".", ...named].map((path) => realpathSync.native(path));
    for (let folder = realPlace(cacheFolder()); dirname(folder) !== folder; folder = dirname(folder)) {
      if ([".git", "package.json"].some((name) => existsSync(join(folder, name)))) return undefined;
    }
    return Store.outside(
      [...trees, ...named.filter((path) => !isFolder(path)).map((path) => realPlace(dirname(path)))],
      build,
    );
  } catch {
    return undefined;
  }
}
