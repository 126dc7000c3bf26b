import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { PromptwireError } from "../model/errors.js";
import type { Snapshot } from "../model/snapshot.js";
import { declaredWorkTree, gitFailure, GitNotFound, isTopLevel, notARepository, tryGit } from "./git.js";
import { resolveCommit } from "./history.js";
import { commitTree, indexTree } from "./stored-tree.js";
import { snapshotOf } from "./tree.js";
import { checkoutTree, folderTree } from "./working-tree.js";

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

/** The files as they are on disk. Anything but a git top level is read as a plain folder. */
export function workingTreeSnapshot(root: string): Snapshot {
  const folder = readableFolder(root);
  const found = isTopLevel(folder) ? findRoot(folder) : undefined;
  return snapshotOf(found?.git && found.root === folder ? checkoutTree(folder) : folderTree(folder));
}

export function indexSnapshot(root: string): Snapshot {
  return snapshotOf(indexTree(topLevel(root)));
}

export function commitSnapshot(root: string, ref: string): Snapshot {
  const top = topLevel(root);
  return snapshotOf(commitTree(top, resolveCommit(top, ref)));
}

function topLevel(root: string): string {
  const folder = readableFolder(root);
  if (!isTopLevel(folder)) throw notARepository(folder);
  return folder;
}

function readableFolder(path: string): string {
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
