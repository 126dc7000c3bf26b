import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { packageRoot } from "../package-root.js";

/** The bundled command line: the source of one function. */
export interface Bundle {
  filename: string;
  source: string;
  /** A digest of the source. */
  id: string;
}

const SEAL_BYTES = 20;

export function readBundle(filename = join(packageRoot, "dist/bundle/cli.js")): Bundle {
  const bytes = readFileSync(filename);
  return { filename, source: bytes.toString(), id: createHash("sha1").update(bytes).digest("hex") };
}

/**
 * V8's defaults suit a server. In a run of a second or two, optimising every warm function takes more processor time
 * than all the rest, for little gain, whereas the quick baseline compiler pays at once.
 * A code cache is good only for the flags that it was made under.
 */
export function tuneForShortRun(): void {
  // Later versions have other flags, and complain on stderr of one that they do not know.
  if (!process.versions.v8.startsWith("11.")) return;
  setFlagsFromString("--interrupt-budget=500000");
  setFlagsFromString("--always-sparkplug");
  setFlagsFromString("--semi-space-growth-factor=16");
}

/** Covers the source, this V8 with its flags, and the bytecode. V8 itself would run damaged bytecode, and crash. */
function sealOf({ id }: Bundle, bytecode: Buffer): Buffer {
  return createHash("sha1").update(`${id} ${process.version} ${cachedDataVersionTag()}\n`).update(bytecode).digest();
}

/** Compiles every function now, so that the cache spares later runs all compilation. */
export function compileWhole(bundle: Bundle): { script: Script; cache: Buffer } {
  setFlagsFromString("--no-lazy");
  const script = new Script(bundle.source, { filename: bundle.filename });
  setFlagsFromString("--lazy");
  const bytecode = script.createCachedData();
  return { script, cache: Buffer.concat([sealOf(bundle, bytecode), bytecode]) };
}

/** Undefined if the cache is damaged, or was made for another bundle or another V8. */
export function compileFromCache(bundle: Bundle, cache: Buffer | undefined): Script | undefined {
  if (!cache) return undefined;
  const cachedData = cache.subarray(SEAL_BYTES);
  if (!sealOf(bundle, cachedData).equals(cache.subarray(0, SEAL_BYTES))) return undefined;
  return new Script(bundle.source, { filename: bundle.filename, cachedData });
}
