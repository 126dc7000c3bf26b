import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { replaceFile } from "./atomic-write.js";
import { digest } from "./digest.js";
import { pathInside } from "../session/scope.js";
import { buildKey } from "./build-key.js";

const DAY = 24 * 60 * 60 * 1000;
const LIMITS = { entries: 400, bytes: 256 * 1024 * 1024, age: 30 * DAY };
/** The folder may be shared with other programs, so nothing else in it is ever removed. */
const ENTRY = /^[0-9a-f]{40}\.entry$/;
const ABANDONED_WRITE = /^\.promptwire-[0-9a-f]+\.tmp$/;

export function cacheFolder(env = process.env, platform = process.platform): string {
  if (env.PROMPTWIRE_CACHE_DIR) return resolve(env.PROMPTWIRE_CACHE_DIR);
  if (env.XDG_CACHE_HOME && isAbsolute(env.XDG_CACHE_HOME)) return join(env.XDG_CACHE_HOME, "promptwire");
  if (platform === "win32" && env.LOCALAPPDATA) return join(env.LOCALAPPDATA, "promptwire", "Cache");
  return join(homedir(), platform === "darwin" ? "Library/Caches" : ".cache", "promptwire");
}

/** A cache only saves time, so no failure of it is an error. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Texts by key, for one build of the tool. Each is a file that starts with a checksum of its key and text. */
export class Store {
  #written = false;

  constructor(
    readonly folder: string,
    readonly build: string,
  ) {}

  /** There is none if it would lie in an analysed tree: a repository must not be able to supply results. */
  static outside(trees: readonly string[], build?: string): Store | undefined {
    return attempt(() => {
      const folder = cacheFolder();
      return trees.some((tree) => pathInside(tree, folder) !== undefined)
        ? undefined
        : new Store(folder, build ?? buildKey());
    });
  }

  read(key: string): string | undefined {
    return this.readBytes(key)?.toString();
  }

  readBytes(key: string): Buffer | undefined {
    const name = this.#nameOf(key);
    const file = join(this.folder, name);
    const bytes = attempt(() => readFileSync(file));
    const start = (bytes?.indexOf("\n") ?? -1) + 1;
    if (!bytes || bytes.toString("utf8", 0, start) !== headerOf(name, bytes.subarray(start))) return undefined;
    attempt(() => utimesSync(file, new Date(), new Date()));
    return bytes.subarray(start);
  }

  /** Whether it could be written. */
  write(key: string, content: string | Buffer): boolean {
    const name = this.#nameOf(key);
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    const isWritten = attempt(() => {
      // Entries hold prompt text, which may be private.
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      replaceFile(join(this.folder, name), Buffer.concat([Buffer.from(headerOf(name, bytes)), bytes]), { mode: 0o600 });
      return (this.#written = true);
    });
    return isWritten ?? false;
  }

  /** After a write, removes the entries that were used longest ago until the rest fit the limits. */
  prune(limits = LIMITS): void {
    if (!this.#written) return;
    const files = (attempt(() => readdirSync(this.folder)) ?? []).flatMap((name) => {
      const ours = ENTRY.test(name) || ABANDONED_WRITE.test(name);
      const stats = ours ? attempt(() => statSync(join(this.folder, name))) : undefined;
      return stats ? [{ name, size: stats.size, age: Date.now() - stats.mtimeMs }] : [];
    });
    let bytes = 0;
    for (const [rank, { name, size, age }] of files.sort((a, b) => a.age - b.age).entries()) {
      bytes += size;
      const spent = ENTRY.test(name) ? rank >= limits.entries || bytes > limits.bytes || age > limits.age : age > DAY;
      if (spent) attempt(() => rmSync(join(this.folder, name)));
    }
  }

  #nameOf(key: string): string {
    return `${digest(`${this.build}\n${key}`).slice(0, 40)}.entry`;
  }
}

function headerOf(name: string, content: Uint8Array): string {
  return `${name} ${digest(content)}\n`;
}
