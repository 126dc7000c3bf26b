import { posix } from "node:path";
import type { Snapshot } from "../model/snapshot.js";
import { CONFIG_FILE, hasConfigKey, MANIFEST } from "./settings.js";

/** The nearest configuration in this folder or above it, short of the root. Only the root's own is ever read. */
export function nestedConfig(snapshot: Snapshot, start: string): string | undefined {
  for (let folder = start; folder !== "" && folder !== "."; folder = posix.dirname(folder)) {
    if (snapshot.has(`${folder}/${CONFIG_FILE}`)) return `${folder}/${CONFIG_FILE}`;
    const manifest = snapshot.read(`${folder}/${MANIFEST}`);
    if ("text" in manifest && hasConfigKey(manifest.text)) return `${folder}/${MANIFEST}`;
  }
  return undefined;
}
