#!/usr/bin/env node
// The installed command. It starts the bundle that scripts/bundle-cli.mjs makes, from bytecode if it can.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Script } from "node:vm";
import { importFile } from "../engine/rules/import-file.js";
import { compileFromCache, compileWhole, readBundle, tuneForShortRun, type Bundle } from "./code-cache.js";
import { storeForCode } from "./user-store.js";

/** What the bundle's function is given: all that a plain script lacks. */
type Start = (require: NodeJS.Require, host: { url: string; build: string; importFile: typeof importFile }) => void;

function packagedCache({ filename }: Bundle): Buffer | undefined {
  try {
    return readFileSync(`${filename}.cache`);
  } catch {
    return undefined;
  }
}

/** The package may have been built with another Node than the one that runs it. */
function compileForThisNode(bundle: Bundle): Script {
  const store = storeForCode(process.argv.slice(2), bundle.id);
  const key = `code ${process.version} ${process.arch}`;
  const stored = compileFromCache(bundle, store?.readBytes(key));
  if (stored) return stored;
  // Compiling every function pays only if the result can be kept.
  if (!store?.write(key, "")) return new Script(bundle.source, { filename: bundle.filename });
  const { script, cache } = compileWhole(bundle);
  store.write(key, cache);
  return script;
}

tuneForShortRun();
const bundle = readBundle();
const script = compileFromCache(bundle, packagedCache(bundle)) ?? compileForThisNode(bundle);
const start = script.runInThisContext() as Start;
start(createRequire(bundle.filename), { url: import.meta.url, build: bundle.id, importFile });
