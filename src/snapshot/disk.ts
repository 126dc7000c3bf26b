import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readSync, type Stats } from "node:fs";
import { isAbsolute, posix, relative, sep } from "node:path";
import type { Unreadable } from "../model/snapshot.js";
import { MAX_FILE_BYTES } from "./decode.js";
import type { Bytes } from "./tree.js";

/** A file can turn into a link or a FIFO after it was listed. Windows has neither flag. */
const OPEN_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** The files under a root, reached without following any link. */
export class Disk {
  private readonly realFolders = new Map<string, boolean>([[".", true]]);
  private readonly regularFiles = new Map<string, Set<string>>();

  constructor(readonly root: string) {}

  stat(path: string): Stats | "absent" | "denied" {
    if (!this.isRealFolder(posix.dirname(path))) return "absent";
    try {
      return lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false }) ?? "absent";
    } catch (error) {
      return reasonFor(error);
    }
  }

  /** Whether the listing of its folder shows a regular file. That takes one call for a folder, not one for each file. */
  showsFile(path: string): boolean {
    const folder = posix.dirname(path);
    let names = this.regularFiles.get(folder);
    if (!names) this.regularFiles.set(folder, (names = new Set(this.filesIn(folder))));
    return names.has(path.slice(path.lastIndexOf("/") + 1));
  }

  bytes(path: string): Bytes {
    if (!this.isRealFolder(posix.dirname(path))) return "absent";
    let descriptor: number | undefined;
    try {
      descriptor = openSync(`${this.root}/${path}`, OPEN_FLAGS);
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) return "absent";
      return stats.size > MAX_FILE_BYTES ? "too-large" : readRange(descriptor, 0, stats.size);
    } catch (error) {
      return reasonFor(error);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** A link's target with forward slashes, and relative if it is an absolute path into the root. */
  portableTarget(link: string, target: string): string {
    const fromRoot = isAbsolute(target) ? relative(this.root, target).replaceAll(sep, "/") : undefined;
    if (fromRoot === undefined || isAbsolute(fromRoot)) return target.replaceAll(sep, "/");
    return "../".repeat(link.split("/").length - 1) + (fromRoot || ".");
  }

  private filesIn(folder: string): string[] {
    try {
      const entries = this.isRealFolder(folder) ? readdirSync(`${this.root}/${folder}`, { withFileTypes: true }) : [];
      return entries.filter((entry) => entry.isFile()).map(({ name }) => name);
    } catch {
      return [];
    }
  }

  private isRealFolder(folder: string): boolean {
    let real = this.realFolders.get(folder);
    if (real === undefined) {
      const stats = this.stat(folder);
      real = stats === "denied" || (stats !== "absent" && stats.isDirectory());
      this.realFolders.set(folder, real);
    }
    return real;
  }
}

/** A file written within one tick of the file system's clock could be written again with no change of metadata. */
export function metadataKey({ size, mtimeMs, ctimeMs, ino }: Stats, now: number): string {
  const tick = ctimeMs % 10 === 0 ? 2100 : 100;
  const fresh = ctimeMs > now - tick || Math.abs(mtimeMs - now) < tick;
  return fresh ? "fresh" : `${size}:${Math.floor(mtimeMs)}:${Math.floor(ctimeMs)}:${ino}`;
}

export function readRange(descriptor: number, start: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  let filled = 0;
  while (filled < length) {
    const count = readSync(descriptor, buffer, filled, length - filled, start + filled);
    if (count === 0) return buffer.subarray(0, filled);
    filled += count;
  }
  return buffer;
}

function reasonFor(error: unknown): Extract<Unreadable, "absent" | "denied"> {
  const { code = "" } = error as NodeJS.ErrnoException;
  return ["ENOENT", "ENOTDIR", "ELOOP", "ENAMETOOLONG", "ENXIO"].includes(code) ? "absent" : "denied";
}
