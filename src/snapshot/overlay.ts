import type { Snapshot } from "../model/snapshot.js";
import { objectId } from "./blobs.js";
import { decode } from "./decode.js";

/** The snapshot as it would be once these texts were saved. A new file that git would ignore stays out. */
export function withUnsaved(saved: Snapshot, texts: ReadonlyMap<string, string>): Snapshot {
  const unlisted = [...texts.keys()].filter((path) => !saved.has(path));
  const ignored = unlisted.length > 0 ? saved.ignored(unlisted) : new Set();
  const added = new Set(unlisted.filter((path) => !ignored.has(path)));
  const contents = new Map(
    [...texts]
      .filter(([path]) => !ignored.has(path))
      .map(([path, text]) => [saved.linkTarget(path) ?? path, decode(Buffer.from(text), path)]),
  );
  const keys = new Map(
    [...contents].map(([path, it]) => [
      path,
      "text" in it ? objectId("blob", Buffer.from(it.text), "") : it.unreadable,
    ]),
  );
  const fileAt = (path: string): string => saved.linkTarget(path) ?? path;
  return {
    ...saved,
    paths: added.size > 0 ? [...saved.paths, ...added].sort() : saved.paths,
    has: (path) => added.has(path) || saved.has(path),
    read: (path) => contents.get(fileAt(path)) ?? saved.read(path),
    contentKey: (path) => keys.get(fileAt(path)) ?? saved.contentKey(path),
  };
}
