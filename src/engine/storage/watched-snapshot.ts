import type { FileContent, Shortfall, Snapshot } from "../../model/snapshot.js";
import { digest } from "./digest.js";

/** What a result depends on that can change while the files' keys stay the same. */
export interface Circumstances {
  /** Whether git ignores each path that was asked about. Ignore rules also lie outside the tree. */
  ignored: [path: string, ignored: boolean][];
  lacking: string[];
}

/** A blob that a partial clone lacks today may be there tomorrow, under the same key. */
export function isLacking(snapshot: Snapshot, path: string, content: FileContent): boolean {
  const fault = "unreadable" in content ? content.unreadable : undefined;
  return (fault === "absent" || fault === "denied") && !snapshot.contentKey(path).endsWith(fault);
}

/** A snapshot that notes what a result depends on besides the listed files. */
export class WatchedSnapshot implements Snapshot {
  readonly paths: readonly string[];
  readonly #inner: Snapshot;
  readonly #ignored = new Map<string, boolean>();
  readonly #lacking = new Set<string>();
  #contentKeys?: string[];
  #key?: string;

  constructor(inner: Snapshot) {
    this.#inner = inner;
    this.paths = inner.paths;
  }

  has = (path: string): boolean => this.#inner.has(path);
  linkTarget = (path: string): string | null | undefined => this.#inner.linkTarget(path);
  contentKey = (path: string): string => this.#inner.contentKey(path);
  shortfall = (): Shortfall => this.#inner.shortfall?.() ?? { unfetched: [], standIns: [] };

  read = (path: string): FileContent => {
    const content = this.#inner.read(path);
    if (isLacking(this.#inner, path, content)) this.#lacking.add(path);
    return content;
  };

  ignored = (paths: readonly string[]): Set<string> => {
    const fresh = paths.filter((path) => !this.#ignored.has(path));
    const hits = fresh.length > 0 ? this.#inner.ignored(fresh) : new Set();
    for (const path of fresh) this.#ignored.set(path, hits.has(path));
    return new Set(paths.filter((path) => this.#ignored.get(path)));
  };

  /** Covers every listed path and its content. */
  get key(): string {
    return (this.#key ??= digest(`${this.paths.join("\0")}\0\0${this.#firstKeys().join("\0")}`));
  }

  /** Whether no file has changed since the key was made. */
  isFaithful(): boolean {
    return this.#firstKeys().every((key, at) => key === this.contentKey(this.paths[at]!));
  }

  circumstances(): Circumstances {
    return { ignored: [...this.#ignored], lacking: [...this.#lacking] };
  }

  agreesWith({ ignored, lacking }: Circumstances): boolean {
    const hits = this.ignored(ignored.map(([path]) => path));
    return (
      ignored.every(([path, isIgnored]) => hits.has(path) === isIgnored) &&
      lacking.every((path) => isLacking(this.#inner, path, this.read(path)))
    );
  }

  #firstKeys(): string[] {
    return (this.#contentKeys ??= this.paths.map((path) => this.contentKey(path)));
  }
}
