import { readdirSync, type Dirent } from "node:fs";
import { createRequire } from "node:module";
import { relative, sep } from "node:path";
import type FastGlob from "fast-glob";
import { checkFileCount, MAX_FILES } from "./tree.js";

const SKIPPED = new Set(["node_modules", ".git"]);

/** The files and links under a folder that git does not manage, and the folders that may not be listed. */
export function listFolder(root: string): { files: string[]; locked: string[] } {
  const glob = createRequire(import.meta.url)("fast-glob") as typeof FastGlob;
  const locked: string[] = [];
  let count = 0;
  const entriesOf = (folder: string): Dirent[] => {
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EACCES") locked.push(relative(root, folder).replaceAll(sep, "/"));
      return [];
    }
  };
  // The walk cannot be interrupted, so it is starved once it is over the limit.
  const readFolder = (folder: string): Dirent[] => {
    if (count > MAX_FILES) return [];
    const entries = entriesOf(folder).filter(({ name }) => !SKIPPED.has(name));
    count += entries.filter((entry) => !entry.isDirectory()).length;
    return count > MAX_FILES ? [] : entries;
  };
  const entries = glob.sync("**/*", {
    cwd: root,
    dot: true,
    onlyFiles: false,
    objectMode: true,
    unique: false,
    followSymbolicLinks: false,
    suppressErrors: true,
    fs: { readdirSync: readFolder as unknown as FastGlob.FileSystemAdapter["readdirSync"] },
  });
  checkFileCount(count, root);
  return { files: entries.filter(({ dirent }) => !dirent.isDirectory()).map(({ path }) => path), locked };
}
