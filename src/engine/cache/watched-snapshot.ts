import type { FileContent, Snapshot } from "../../model/snapshot.js";
import { digest } from "../digest.js";

/** Whether git ignores each path that was asked about. */
export type IgnoreAnswers = [path: string, ignored: boolean][];

/** A snapshot that notes what a result depends on besides the listed files. */
export class WatchedSnapshot implements Snapshot {
  readonly paths: readonly string[];
  readonly #inner: Snapshot;
  readonly #ignored = new Map<string, boolean>();
  #key?: string;
  #lackedContent = false;

  constructor(inner: Snapshot) {
    this.#inner = inner;
    this.paths = inner.paths;
  }

  has = (path: string): boolean => this.#inner.has(path);
  linkTarget = (path: string): string | null | undefined => this.#inner.linkTarget(path);
  contentKey = (path: string): string => this.#inner.contentKey(path);

  read = (path: string): FileContent => {
    const content = this.#inner.read(path);
    const fault = "unreadable" in content ? content.unreadable : undefined;
    // A blob that a partial clone lacks today may be there tomorrow, under the same key.
    if ((fault === "absent" || fault === "denied") && !this.contentKey(path).endsWith(fault)) {
      this.#lackedContent = true;
    }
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
    return (this.#key ??= this.#currentKey());
  }

  /** Whether all that was read is what the key stands for. */
  isFaithful(): boolean {
    return !this.#lackedContent && this.key === this.#currentKey();
  }

  /** Ignore rules also lie outside the tree, so they are no part of the key and are asked again instead. */
  ignoreAnswers(): IgnoreAnswers {
    return [...this.#ignored];
  }

  agreesWith(answers: IgnoreAnswers): boolean {
    const hits = this.ignored(answers.map(([path]) => path));
    return answers.every(([path, ignored]) => hits.has(path) === ignored);
  }

  #currentKey(): string {
    return digest(this.paths.map((path) => `${path}\0${this.contentKey(path)}\0`).join(""));
  }
}
