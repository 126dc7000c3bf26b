import { readlinkSync } from "node:fs";
import { Blobs, objectId } from "./blobs.js";
import { Disk, metadataKey } from "./disk.js";
import { listFolder } from "./folder.js";
import { gitFailure, tryGit } from "./git.js";
import { LINK_MODE, parseIndex, records, SUBMODULE_MODE, type Tracked } from "./listing.js";
import { storedLinks } from "./stored-tree.js";
import { checkFileCount, type Tree } from "./tree.js";

export interface DiskOptions {
  /** Few content keys will be asked for, so a file's metadata is looked up only then. */
  rarelyKeyed?: boolean;
}

const LOCKED_FOLDER = /^warning: could not open directory '(.+)\/': Permission denied$/gm;

/** The tracked files and the untracked ones that are not ignored, as they are on disk. */
export function checkoutTree(root: string, options: DiskOptions = {}): Tree {
  const list = ["ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard"];
  const result = tryGit(root, [...list, "--exclude=node_modules"]);
  if (result.status !== 0) throw gitFailure(root, result);
  const { tracked, untracked } = parseIndex(result.stdout);
  const locked = Array.from(result.stderr.matchAll(LOCKED_FOLDER), ([, path]) => path!);
  checkFileCount(tracked.length + untracked.length, root);
  return { ...diskTree(root, tracked, untracked, locked, options), ignored: (paths) => checkIgnore(root, paths) };
}

export function folderTree(root: string, options: DiskOptions = {}): Tree {
  const { files, locked } = listFolder(root);
  return diskTree(root, [], files, locked, options);
}

/**
 * A file's key from its metadata, `"unasked"` before that is looked up, `"fresh"` if it cannot be trusted yet, or the
 * file's entry if it is only in git.
 */
type Source = string | Tracked;

function diskTree(
  root: string,
  tracked: readonly Tracked[],
  untracked: readonly string[],
  locked: readonly string[],
  { rarelyKeyed }: DiskOptions,
): Tree {
  const disk = new Disk(root);
  const files = new Map<string, Source>();
  const links = new Map<string, string>();
  const submodules = new Set<string>();
  const sparse: Tracked[] = [];
  const now = Date.now();

  const add = (path: string, entry?: Tracked): void => {
    if (rarelyKeyed && entry?.mode !== LINK_MODE && disk.showsFile(path)) return void files.set(path, "unasked");
    const stats = disk.stat(path);
    if (stats === "denied") files.set(path, stats);
    else if (stats === "absent" || stats.isDirectory()) {
      // Git lists a repository nested in this one as its folder.
      if (entry ? entry.mode === SUBMODULE_MODE : stats !== "absent") submodules.add(path);
      else if (entry?.sparse) sparse.push(entry);
    } else if (stats.isSymbolicLink()) links.set(path, disk.portableTarget(path, readLink(`${root}/${path}`)));
    else if (stats.isFile()) {
      const target = entry?.mode === LINK_MODE ? plainLinkTarget(disk, entry) : undefined;
      if (target === undefined) files.set(path, metadataKey(stats, now));
      else links.set(path, target);
    }
  };
  for (const entry of tracked) add(entry.path, entry);
  for (const path of untracked) add(path.replace(/\/$/, ""));
  // A folder that may not be listed stands for its files, so that it becomes a gap.
  for (const path of locked.filter(Boolean)) files.set(path, "denied");

  // What a sparse checkout leaves out still belongs to the repository, and may be all that loads a prompt.
  const blobs = new Blobs(disk, sparse);
  for (const [path, target] of storedLinks(disk, blobs, sparse)) links.set(path, target);
  for (const entry of sparse) if (!links.has(entry.path)) files.set(entry.path, entry);

  return {
    files,
    links,
    submodules,
    bytes(path) {
      const source = files.get(path);
      return typeof source === "object" ? blobs.bytes(source) : disk.bytes(path);
    },
    key(path) {
      if (files.get(path) === "unasked") {
        const stats = disk.stat(path);
        files.set(path, typeof stats === "string" ? stats : metadataKey(stats, now));
      }
      const source = files.get(path) ?? "absent";
      if (source !== "fresh") return typeof source === "object" ? source.id : source;
      const bytes = disk.bytes(path);
      return typeof bytes === "string" ? bytes : objectId("blob", bytes, "");
    },
  };
}

function readLink(path: string): string {
  try {
    return readlinkSync(path);
  } catch {
    return "";
  }
}

/** Where links are not supported, as is usual on Windows, git writes each as a file that holds its target. */
function plainLinkTarget(disk: Disk, { path, id }: Tracked): string | undefined {
  const bytes = disk.bytes(path);
  if (typeof bytes === "string" || objectId("blob", bytes, id) !== id) return undefined;
  return disk.portableTarget(path, bytes.toString());
}

function checkIgnore(root: string, paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  // The prefix keeps a leading colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join("");
  const result = tryGit(root, ["check-ignore", "--no-index", "-z", "--stdin"], { input });
  if (result.status === 0 || result.status === 1) return records(result.stdout).map((path) => path.slice(2));
  // Git stops at a path beyond a link. Listed links are resolved by now, so this link is itself ignored.
  const beyond = paths.filter((path) => result.stderr.includes(`'./${path}' is beyond a symbolic link`));
  if (beyond.length === 0) throw gitFailure(root, result);
  const rest = paths.filter((path) => !beyond.includes(path));
  return [...beyond, ...checkIgnore(root, rest)];
}
