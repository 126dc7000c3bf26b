import { PromptwireError } from "../model/errors.js";
import { Blobs, objectId, RARELY_TEXT } from "./blobs.js";
import { Disk, metadataKey } from "./disk.js";
import { filteredAmong } from "./filters.js";
import { git } from "./git.js";
import { LINK_MODE, parseIndex, parseTree, records, SUBMODULE_MODE, type Tracked } from "./listing.js";
import { checkFileCount, type Tree } from "./tree.js";

/** The tree that `git commit` would record now. */
export function indexTree(root: string): Tree {
  const tracked = indexEntries(root);
  checkFileCount(tracked.length, `The index of ${root}`);
  const unmerged = [...new Set(tracked.filter((entry) => entry.unmerged).map(({ path }) => path))];
  if (unmerged.length > 0) {
    const others = unmerged.length > 1 ? ` and ${unmerged.length - 1} more` : "";
    throw new PromptwireError(
      `The index has unmerged entries (${unmerged[0]}${others}). Resolve the conflicts and \`git add\` the files.`,
    );
  }
  return storedTree(root, withoutIntentToAdd(root, tracked), () => tracked);
}

export function commitTree(root: string, commit: string): Tree {
  const tracked = parseTree(git(root, ["ls-tree", "-r", "-z", commit]));
  checkFileCount(tracked.length, `Commit ${commit}`);
  return storedTree(root, tracked, () => indexEntries(root));
}

function indexEntries(root: string): Tracked[] {
  return parseIndex(git(root, ["ls-files", "-z", "-t", "--stage"])).tracked;
}

/** `git add -N` leaves an entry that looks like an empty file but is not committed. */
function withoutIntentToAdd(root: string, tracked: Tracked[]): Tracked[] {
  const like = tracked[0]?.id ?? "";
  const emptyBlob = objectId("blob", Buffer.alloc(0), like);
  if (!tracked.some(({ id }) => id === emptyBlob)) return tracked;
  const emptyTree = objectId("tree", Buffer.alloc(0), like);
  const added = ["diff-index", "--cached", "--ita-invisible-in-index", "--no-renames", "--relative"];
  const committed = new Set(records(git(root, [...added, "--name-only", "-z", emptyTree, "--"])));
  return tracked.filter(({ id, path }) => id !== emptyBlob || committed.has(path));
}

/** No filter is ever run, so a file that is stored through one is read from the disk, or not at all. */
function storedTree(root: string, tracked: readonly Tracked[], index: () => readonly Tracked[]): Tree {
  const disk = new Disk(root);
  const regular = tracked.filter(({ mode }) => mode !== LINK_MODE && mode !== SUBMODULE_MODE);
  const files = new Map(regular.map((entry) => [entry.path, entry]));
  const blobs = new Blobs(disk, regular);
  const filtered = filteredAmong(
    root,
    [...files.keys()].filter((path) => !RARELY_TEXT.test(path)),
  );
  const staged = new Map(filtered.size > 0 ? index().map(({ path, id }) => [path, id]) : []);
  const standIns = [...filtered].filter((path) => staged.get(path) !== files.get(path)?.id);
  const unfetched = new Set<string>();
  return {
    files,
    links: storedLinks(disk, blobs, tracked),
    submodules: new Set(tracked.filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path)),
    bytes(path) {
      const entry = files.get(path);
      if (!entry) return "absent";
      const bytes = filtered.has(path) ? disk.bytes(path) : blobs.bytes(entry);
      if (bytes !== "absent") return bytes;
      if (filtered.has(path)) return "denied";
      unfetched.add(path);
      return bytes;
    },
    key: (path) => (filtered.has(path) ? workingCopyKey(disk, path) : (files.get(path)?.id ?? "absent")),
    shortfall: () => ({ unfetched: [...unfetched], standIns }),
  };
}

function workingCopyKey(disk: Disk, path: string): string {
  const stats = disk.stat(path);
  const key = typeof stats === "string" ? "denied" : metadataKey(stats, Date.now());
  const bytes = key === "fresh" ? disk.bytes(path) : key;
  return typeof bytes === "string" ? bytes : objectId("blob", bytes, "");
}

/** The targets of the symbolic links among these entries. */
export function storedLinks(disk: Disk, blobs: Blobs, tracked: readonly Tracked[]): Map<string, string> {
  const links = tracked.filter(({ mode }) => mode === LINK_MODE);
  blobs.fetch(links);
  return new Map(
    links.map((entry) => {
      const bytes = blobs.bytes(entry);
      return [entry.path, typeof bytes === "string" ? "" : disk.portableTarget(entry.path, bytes.toString())];
    }),
  );
}
