/** Why a listed file has no text. `absent` also covers submodules, broken links and links that leave the root. */
export type Unreadable = "absent" | "binary" | "too-large" | "denied";

export type FileContent = { text: string } | { unreadable: Unreadable };

/** Where what is read of a commit or the index is not what git would check out. */
export interface Shortfall {
  /** The files asked for so far whose blobs a partial clone lacks. */
  unfetched: string[];
  /** The files stored through a filter, for which a working copy of another version stands in. */
  standIns: string[];
}

/** An immutable tree of files: the working tree, the index, a commit or a record in memory. */
export interface Snapshot {
  /** Sorted, relative to the root, with forward slashes. */
  readonly paths: readonly string[];
  has(path: string): boolean;
  /** The decoded text, without a byte order mark and with `\n` line ends. A link gives its target's text. */
  read(path: string): FileContent;
  /** The listed file that a symbolic link leads to; `null` for a link that leads to none; `undefined` for no link. */
  linkTarget(path: string): string | null | undefined;
  /** Equal for equal content of one path, and cheaper than reading it. */
  contentKey(path: string): string;
  /** Those of the paths that git would ignore or that lie in a submodule, whether or not they exist. */
  ignored(paths: readonly string[]): Set<string>;
  shortfall?: () => Shortfall;
}
