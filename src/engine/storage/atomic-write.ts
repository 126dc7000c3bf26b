import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { PromptwireError } from "../../model/errors.js";

const STREAMS = /^\/(?:dev\/(?:stdout|stderr|fd\/\d+)|proc\/self\/fd\/\d+)$/;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const MAX_LINK_HOPS = 40;

const CAUSES: Record<string, string> = {
  ENOENT: "its folder does not exist. Create the folder first",
  ENOTDIR: "a part of its path is not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied. Check the permissions of the file and its folder",
  EROFS: "the file system is read-only. Choose another place",
  ENOSPC: "the disk is full. Free some space",
  ELOOP: "it is a link that loops. Check the path",
};

/** Replaces a file whole or not at all. It keeps its mode, and a link to it stays a link. */
export function writeAtomically(file: string, text: string | Uint8Array): void {
  try {
    if (STREAMS.test(file)) return writeToDescriptor(file, text);
    const existing = fs.statSync(file, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (existing && !existing.isFile()) return fs.writeFileSync(file, text);
    if (existing) fs.accessSync(file, fs.constants.W_OK);
    postponeSignals();
    replaceFile(behindLinks(file), text, { mode: existing && existing.mode & 0o7777, durable: true });
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    // A reader that closes the pipe early has had all it wants.
    if (code === "EPIPE") return;
    throw new PromptwireError(`Cannot write ${file}: ${CAUSES[code] ?? `${message}. Choose another place`}.`);
  }
}

/** Writes beside the file, then renames. */
export function replaceFile(
  file: string,
  content: string | Uint8Array,
  { mode, durable }: { mode?: number; durable?: boolean },
): void {
  const temporary = join(dirname(file), `.promptwire-${randomBytes(8).toString("hex")}.tmp`);
  const descriptor = fs.openSync(temporary, "wx", mode);
  try {
    try {
      fs.writeFileSync(descriptor, content);
      if (mode !== undefined) fs.fchmodSync(descriptor, mode);
      if (durable) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/** Opening such a path anew would empty a file that the shell appends to, and fails on a socket. */
function writeToDescriptor(file: string, text: string | Uint8Array): void {
  const descriptor = file.endsWith("stdout") ? 1 : file.endsWith("stderr") ? 2 : Number(file.split("/").at(-1));
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += fs.writeSync(descriptor, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      // The pipe is full: give its reader a moment.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** Unlike `realpath`, this also follows a link to a file that is not there yet. */
function behindLinks(file: string): string {
  let path = file;
  for (let hops = 0; hops < MAX_LINK_HOPS && fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink(); hops++) {
    path = resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path));
  }
  return path;
}

/** A signal with a listener waits for synchronous work to end, so Ctrl-C cannot fall between write and rename. */
function postponeSignals(): void {
  for (const signal of SIGNALS.filter((name) => process.listenerCount(name) === 0)) {
    const deliver = (): void => {
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    };
    process.once(signal, deliver);
    // Two turns of the event loop hold at least one poll for signals.
    setImmediate(() => setImmediate(() => process.off(signal, deliver)));
  }
}
