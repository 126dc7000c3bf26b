import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFolder, pathInside, realPlace } from "../engine/session/scope.js";
import { cacheFolder } from "../engine/storage/store.js";

/**
 * Where Node may keep compiled code. What is analysed is not yet known, so this refuses a cache in any folder that
 * could turn out to be: a repository, a package, the working folder, or what an argument names.
 */
export function folderForCode(args: readonly string[]): string | undefined {
  if (args.some((arg) => /^--(?:no-cache|cache\b)/.test(arg))) return undefined;
  try {
    const cache = realPlace(cacheFolder());
    for (let folder = cache; dirname(folder) !== folder; folder = dirname(folder)) {
      if ([".git", "package.json"].some((name) => existsSync(join(folder, name)))) return undefined;
    }
    const named = args.map((arg) => arg.replace(/^--[\w-]+=/, "")).filter((path) => existsSync(path));
    const trees = [
      ".",
      process.env.GIT_WORK_TREE || ".",
      ...named.map((path) => (isFolder(path) ? path : dirname(path))),
    ];
    if (trees.some((tree) => pathInside(realPlace(tree), cache) !== undefined)) return undefined;
    // Node would make it readable by all, and it also holds prompt text.
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    return join(cache, "code");
  } catch {
    return undefined;
  }
}
