import { existsSync, readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { PromptwireError } from "../model/errors.js";
import type { FileContent, Snapshot, Unreadable } from "../model/snapshot.js";
import { decode, MAX_FILE_BYTES } from "../snapshot/decode.js";
import { Disk } from "../snapshot/disk.js";
import { isInsideRoot } from "../snapshot/listing.js";
import type { NamedText } from "./jsonc.js";

const FAULTS: Record<Unreadable, string> = {
  absent: "it does not exist. Check the path.",
  binary: "it is not text. Save it as UTF-8.",
  "too-large": "it is larger than 64 MB. Check the path.",
  denied: "it is not a readable file. Check the path and its permissions.",
};

/** A file that the user named. It may lie anywhere, and may be a pipe. */
export function readNamedFile(path: string, role: string): NamedText {
  let content: FileContent;
  try {
    content = statSync(path).size > MAX_FILE_BYTES ? { unreadable: "too-large" } : decode(readFileSync(path), path);
  } catch {
    content = { unreadable: existsSync(path) ? "denied" : "absent" };
  }
  return named(path, role, content);
}

/** A file that the repository names, which must lie inside it. */
export function readRepositoryFile(snapshot: Snapshot, root: string, file: string, role: string): NamedText {
  const path = posix.normalize(file);
  if (!isInsideRoot(path) || snapshot.linkTarget(path) === null) {
    throw new PromptwireError(
      `Cannot read ${role} ${file}: it does not lead to a file of the repository. ` +
        "Move it there, or name it on the command line.",
    );
  }
  if (snapshot.has(path)) return named(path, role, snapshot.read(path));
  // A private list or a personal configuration is often kept out of git.
  const bytes = new Disk(root).bytes(path);
  return named(path, role, typeof bytes === "string" ? { unreadable: bytes } : decode(bytes, path));
}

/** Whether the file is in the snapshot, or is on disk and kept out of git on purpose. */
export function isInRepository(snapshot: Snapshot, root: string, path: string): boolean {
  return snapshot.has(path) || (existsSync(join(root, path)) && snapshot.ignored([path]).has(path));
}

function named(name: string, role: string, content: FileContent): NamedText {
  if ("text" in content) return { name, text: content.text };
  throw new PromptwireError(`Cannot read ${role} ${name}: ${FAULTS[content.unreadable]}`);
}
