import { createHash, randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, unlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PromptwireError } from "../model/errors.js";
import { MAX_FILE_BYTES } from "./decode.js";
import { readRange, type Disk } from "./disk.js";
import { git, tryGit } from "./git.js";
import { parseSizes, type Tracked } from "./listing.js";
import type { Bytes } from "./tree.js";

/** Never fetched ahead of being asked for. */
export const RARELY_TEXT =
  /\.(?:png|jpe?g|gif|webp|ico|icns|svg|pdf|zip|gz|tgz|jar|woff2?|[ot]tf|mp[34]|wav|aac|wasm|map)$/i;
const MAX_PREFETCH_BYTES = 2 * 1024 * 1024;

const closer = new FinalizationRegistry<number>(closeSync);

/** The id that git gives these bytes, in the same hash function as the id `like`. */
export function objectId(type: "blob" | "tree", bytes: Buffer, like: string): string {
  return createHash(like.length === 64 ? "sha256" : "sha1")
    .update(`${type} ${bytes.length}\0`)
    .update(bytes)
    .digest("hex");
}

/**
 * The contents of tracked files. A file on disk serves when its hash is the blob's, which is the usual case for the
 * index and for recent commits. The rest come from `git cat-file` in batches that double in size, and are spooled to
 * a nameless temporary file, so a few reads fetch little and a whole tree takes few processes and no memory.
 */
export class Blobs {
  private readonly fetched = new Map<string, { start: number; size: number } | "absent" | "too-large">();
  private spool: number | undefined;
  private batchSize = 1;

  constructor(
    private readonly disk: Disk,
    private readonly entries: readonly Tracked[],
  ) {}

  bytes(entry: Tracked): Bytes {
    if (!this.fetched.has(entry.id)) {
      const local = this.disk.bytes(entry.path);
      if (typeof local !== "string" && objectId("blob", local, entry.id) === entry.id) return local;
      this.fetch([entry], this.nextBatch(entry));
    }
    const place = this.fetched.get(entry.id) ?? "absent";
    return typeof place === "string" ? place : readRange(this.openSpool(), place.start, place.size);
  }

  /** Fetches all of `wanted`, and the small ones among `likely`. */
  fetch(wanted: readonly Tracked[], likely: readonly Tracked[] = []): void {
    if (wanted.length === 0) return;
    const needed = new Set(wanted.map(({ id }) => id));
    const ids = [...new Set([...needed, ...likely.map(({ id }) => id)])];
    const sizes = this.sizesOf(ids);
    const batch = new Map<string, number>();
    for (const id of ids) {
      const size = sizes.get(id);
      if (size === undefined) this.fetched.set(id, "absent");
      else if (size > MAX_FILE_BYTES) this.fetched.set(id, "too-large");
      else if (size <= MAX_PREFETCH_BYTES || needed.has(id)) batch.set(id, size);
    }
    if (batch.size === 0) return;

    const output = this.openSpool();
    let start = fstatSync(output).size;
    git(this.disk.root, ["cat-file", "--buffer", "--batch=%(objectname)"], { input: lines([...batch.keys()]), output });
    for (const [id, size] of batch) {
      start += id.length + 1;
      this.fetched.set(id, { start, size });
      start += size + 1;
    }
  }

  /** Readers mostly go in path order, so the files after this one are the likeliest to come next. */
  private nextBatch(entry: Tracked): Tracked[] {
    const at = this.entries.indexOf(entry);
    const batch = [...this.entries.slice(at + 1), ...this.entries.slice(0, at)]
      .filter(({ id, path }) => !this.fetched.has(id) && !RARELY_TEXT.test(path))
      .slice(0, this.batchSize - 1);
    this.batchSize *= 2;
    return batch;
  }

  private sizesOf(ids: readonly string[]): Map<string, number> {
    const { root } = this.disk;
    const check = ["cat-file", "--buffer", "--batch-check"];
    const { status, stdout } = tryGit(root, check, { input: lines(ids) });
    if (status === 0) return parseSizes(stdout);
    // In a partial clone cat-file stops at the first blob that it may not download; rev-list can leave those out.
    const local = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
    return parseSizes(git(root, check, { input: git(root, local, { input: lines(ids) }) }));
  }

  private openSpool(): number {
    if (this.spool !== undefined) return this.spool;
    const path = join(tmpdir(), `promptwire-${randomUUID()}`);
    try {
      this.spool = openSync(path, "wx+", 0o600);
      unlinkSync(path);
    } catch {
      throw new PromptwireError(`Cannot write a temporary file in ${tmpdir()}. Set TMPDIR to a writable folder.`);
    }
    closer.register(this, this.spool);
    return this.spool;
  }
}

function lines(items: readonly string[]): string {
  return `${items.join("\n")}\n`;
}
