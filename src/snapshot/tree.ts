import { PromptwireError } from "../model/errors.js";
import type { Shortfall, Snapshot, Unreadable } from "../model/snapshot.js";
import { decode } from "./decode.js";
import { gitignoreOf } from "./gitignore.js";
import { isInsideRoot } from "./listing.js";

export const MAX_FILES = 200_000;

/** As many links as Linux follows for one path. */
const MAX_LINK_HOPS = 40;

export type Bytes = Buffer | Unreadable;

/** What a source of files supplies. Links, decoding and ignore rules are added here, so that all sources agree. */
export interface Tree {
  /** The regular files, each with what its source needs to read it. */
  files: ReadonlyMap<string, unknown>;
  /** Each symbolic link with its target, relative to the link's folder. */
  links: ReadonlyMap<string, string>;
  submodules: ReadonlySet<string>;
  bytes(file: string): Bytes;
  key(file: string): string;
  /** Replaces the tree's own `.gitignore` files as the judge of what is ignored. */
  ignored?(paths: readonly string[]): string[];
  shortfall?: () => Shortfall;
}

export function checkFileCount(count: number, where: string): void {
  if (count <= MAX_FILES) return;
  throw new PromptwireError(
    `${where} holds more than 200,000 files, which is the limit. ` +
      "Run promptwire in a smaller repository or folder, or have git ignore the generated files.",
  );
}

export function snapshotOf(tree: Tree): Snapshot {
  const { files, links, submodules } = tree;

  const fileAt = (path: string): string | undefined => {
    if (files.has(path)) return path;
    const real = crossesLink(path) ? followLinks(links, path) : undefined;
    return real !== undefined && files.has(real) ? real : undefined;
  };
  // Most paths that are asked for do not exist, and they share few folders.
  const linkedFolders = new Map<string, boolean>();
  const crossesLink = (path: string): boolean => {
    if (links.size === 0 || links.has(path)) return links.size > 0;
    const folder = path.slice(0, path.lastIndexOf("/") + 1);
    let isLinked = linkedFolders.get(folder);
    if (isLinked === undefined) linkedFolders.set(folder, (isLinked = liesUnder(links, folder)));
    return isLinked;
  };

  const snapshot: Snapshot = {
    paths: [...files.keys(), ...links.keys(), ...submodules].sort(),
    has: (path) => links.has(path) || submodules.has(path) || fileAt(path) !== undefined,
    read(path) {
      const file = fileAt(path);
      const bytes = file === undefined ? "absent" : tree.bytes(file);
      return typeof bytes === "string" ? { unreadable: bytes } : decode(bytes, file ?? path);
    },
    shortfall: tree.shortfall,
    linkTarget: (path) => (crossesLink(path) ? (fileAt(path) ?? null) : undefined),
    contentKey(path) {
      const file = fileAt(path);
      const content = file === undefined ? "absent" : tree.key(file);
      return links.has(path) ? `${links.get(path)} -> ${content}` : content;
    },
    ignored(paths) {
      const unlisted = paths.filter((path) => isInsideRoot(path) && fileAt(path) === undefined);
      const real = new Map(unlisted.map((path) => [path, followLinks(links, path)]));
      const asked = [...real.values()].filter((path): path is string => !isOutOfSight(path));
      const hits = new Set(tree.ignored?.(asked) ?? asked.filter(isGitignored));
      return new Set([...real].filter(([, to]) => isOutOfSight(to) || hits.has(to ?? "")).map(([path]) => path));
    },
  };

  /** Nothing is known about what lies beyond the root, in a submodule or among installed packages. */
  const isOutOfSight = (path: string | undefined): boolean =>
    !path || submodules.has(path) || liesUnder(submodules, path) || /(?:^|\/)(?:node_modules|\.git)\//.test(path);
  const isGitignored = gitignoreOf((path) => snapshot.read(path));
  return snapshot;
}

function liesUnder(folders: { has(path: string): boolean }, path: string): boolean {
  for (let end = path.indexOf("/"); end > 0; end = path.indexOf("/", end + 1)) {
    if (folders.has(path.slice(0, end))) return true;
  }
  return false;
}

/** The path with every link on it resolved, from the listing alone; undefined if it loops or leaves the root. */
function followLinks(links: ReadonlyMap<string, string>, path: string): string | undefined {
  const real: string[] = [];
  const ahead = path.split("/");
  let hops = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (real.pop() === undefined) return undefined;
      continue;
    }
    const target = links.get([...real, name].join("/"));
    if (target === undefined) real.push(name);
    else if (++hops > MAX_LINK_HOPS || /^(?:\/|[A-Za-z]:|$)/.test(target)) return undefined;
    else ahead.unshift(...target.split("/"));
  }
  return real.join("/");
}
