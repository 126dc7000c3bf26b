import type { Snapshot } from "../model/snapshot.js";
import { resolveCommit } from "./history.js";
import { findRoot, folderUnderGit, readableFolder } from "./root.js";
import { commitTree, indexTree } from "./stored-tree.js";
import { snapshotOf } from "./tree.js";
import { checkoutTree, folderTree, type DiskOptions } from "./working-tree.js";

export { findRoot, type Root } from "./root.js";

/** The files as they are on disk. Here and below, a root under the git top level gives that folder's files alone. */
export function workingTreeSnapshot(root: string, options?: DiskOptions): Snapshot {
  const folder = readableFolder(root);
  return snapshotOf(findRoot(folder).git ? checkoutTree(folder, options) : folderTree(folder, options));
}

export function indexSnapshot(root: string): Snapshot {
  return snapshotOf(indexTree(folderUnderGit(root)));
}

export function commitSnapshot(root: string, ref: string): Snapshot {
  return snapshotOf(commitTree(folderUnderGit(root), resolveCommit(root, ref)));
}
