import type { Snapshot } from "../model/snapshot.js";
import { objectId } from "./blobs.js";
import { snapshotOf } from "./tree.js";

/** A snapshot of texts by path, which behaves as the same files would on disk. */
export function memorySnapshot(texts: Record<string, string>): Snapshot {
  const files = new Map(Object.entries(texts));
  const bytes = (path: string): Buffer => Buffer.from(files.get(path) ?? "");
  const key = (path: string): string => objectId("blob", bytes(path), "");
  return snapshotOf({ files, links: new Map(), submodules: new Set(), bytes, key });
}
