import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { PromptwireError } from "../model/errors.js";
import { declaredWorkTree, gitFailure, GitNotFound, isTopLevel, notARepository, tryGit } from "./git.js";

export interface Root {
  /** Absolute, with links resolved. */
  root: string;
  git: boolean;
}

/** The git top level that holds a file or folder. Outside git, or in a folder that git ignores, the folder itself. */
export function findRoot(path: string): Root {
  const folder = readableFolder(path);
  let top = folder;
  while (!isTopLevel(top)) {
    if (dirname(top) === top) return { root: folder, git: false };
    top = dirname(top);
  }
  try {
    const found = tryGit(top === declaredWorkTree() ? top : folder, ["rev-parse", "--show-toplevel"]);
    if (/not a git repository|must be run in a work tree|invalid gitfile/.test(found.stderr)) {
      return { root: folder, git: false };
    }
    if (found.status !== 0) throw gitFailure(folder, found);
    const root = realpathSync.native(found.stdout.replace(/\n$/, ""));
    const ignored = root !== folder && tryGit(root, ["check-ignore", "--quiet", "--", folder]).status === 0;
    return ignored ? { root: folder, git: false } : { root, git: true };
  } catch (error) {
    if (error instanceof GitNotFound) return { root: top, git: false };
    throw error;
  }
}

/** The real path of a git top level, or of a folder under one that git does not ignore. */
export function folderUnderGit(path: string): string {
  const folder = readableFolder(path);
  if (isTopLevel(folder) || findRoot(folder).git) return folder;
  // Throws if git itself is what is missing.
  tryGit(folder, ["version"]);
  throw notARepository(folder);
}

export function readableFolder(path: string): string {
  try {
    const folder = realpathSync.native(statSync(path).isDirectory() ? path : dirname(resolve(path)));
    readdirSync(folder);
    return folder;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new PromptwireError(
      code === "ENOENT" || code === "ENOTDIR"
        ? `${path} does not exist. Give a file or folder of the repository to analyse.`
        : `${path} cannot be read (${code}). Check the path and its permissions.`,
    );
  }
}
