import { createRequire } from "node:module";
import type { Ignore, Options } from "ignore";
import type { FileContent } from "../model/snapshot.js";

/** Tests a path against a tree's own `.gitignore` files, for trees that git cannot be asked about. */
export function gitignoreOf(read: (path: string) => FileContent): (path: string) => boolean {
  const byFolder = new Map<string, Ignore>();

  /** The patterns of this folder and of those above it, all spelled from the root, so that the deepest wins. */
  const patternsFor = (folder: string): Ignore => {
    let patterns = byFolder.get(folder);
    if (patterns) return patterns;
    const create = createRequire(import.meta.url)("ignore") as (options: Options) => Ignore;
    patterns = create({ ignorecase: false, allowRelativePaths: true });
    if (folder !== "") patterns.add(patternsFor(folderOf(folder.slice(0, -1))));
    const content = read(`${folder}.gitignore`);
    if ("text" in content) patterns.add(content.text.split("\n").map((line) => fromRoot(folder, line)));
    byFolder.set(folder, patterns);
    return patterns;
  };

  return (path) => {
    try {
      return patternsFor(folderOf(path)).ignores(path);
    } catch {
      // Git skips a malformed pattern, where the library throws.
      return false;
    }
  };
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

function fromRoot(folder: string, line: string): string {
  if (folder === "" || line.startsWith("#") || line.trim() === "") return line;
  const negation = line.startsWith("!") ? "!" : "";
  const pattern = line.slice(negation.length);
  const anchored = pattern.trimEnd().slice(0, -1).includes("/");
  return `${negation}/${folder.replace(/[\\*?[]/g, "\\$&")}${anchored ? pattern.replace(/^\//, "") : `**/${pattern}`}`;
}
