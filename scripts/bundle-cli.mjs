// Makes one script of the command line, the analyser and the parser, for src/launcher to start. See docs/performance.md.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundle } from "./bundle.mjs";
import { COMPILER_FILE, slimCompiler, ts } from "./slim-compiler.mjs";

/** The bundle stands in for dist/src/cli/bin.js, so paths in it are relative to that. */
const PREAMBLE = 'const ownUrl = new URL("../src/cli/bin.js", require("node:url").pathToFileURL(__filename)).href;';

const ENUM_MEMBER = /\bts\.([A-Z]\w+)\.(\w+)/g;
const COMPILER_IMPORT = /^import \{ ts(?:, type TS)? \} from ("[./]+\/compiler\.js");/m;

/** Calls the compiler's functions directly and inlines its enums. Through `ts`, each is a getter in a hash table. */
function withDirectCompiler(source) {
  if (!COMPILER_IMPORT.test(source)) return source;
  return source
    .replace(COMPILER_IMPORT, "import * as ts from $1;")
    .replace(ENUM_MEMBER, (whole, name, member) => (typeof ts[name]?.[member] === "number" ? ts[name][member] : whole));
}

function compilerMembersInUse() {
  const sources = readdirSync("src/frontend", { recursive: true }).filter((path) => path.endsWith(".ts"));
  const code = sources.map((path) => withDirectCompiler(readFileSync(join("src/frontend", path), "utf8"))).join("\n");
  return [...new Set(Array.from(code.matchAll(/\bts\.(\w+)/g), ([, name]) => name))].filter((name) => name in ts);
}

const ownSources = (digest) => ({
  name: "own-sources",
  setup(build) {
    build.onResolve({ filter: /^\.[./]*\/compiler\.js$/ }, () => ({ path: COMPILER_FILE }));
    build.onLoad({ filter: /typescript\.js$/ }, ({ path }) => ({
      contents: slimCompiler(compilerMembersInUse()),
      resolveDir: dirname(path),
    }));
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      // The library hashes its own files on each run to key the cache; the bundle knows what it was built from.
      const source = path.endsWith("build-key.ts")
        ? `export const buildKey = () => "${digest} " + process.version;`
        : readFileSync(path, "utf8");
      // A package that is loaded late is still bundled.
      const contents = withDirectCompiler(source).replaceAll("createRequire(import.meta.url)(", "require(");
      return { contents, loader: "ts" };
    });
  },
});

export async function bundleCli(digest) {
  const text = await bundle("src/cli/bin.ts", {
    format: "cjs",
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    alias: { "string-width": "./scripts/ascii-width.mjs" },
    define: { "import.meta.url": "ownUrl" },
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [ownSources(digest)],
  });
  // A single character beyond Latin-1 would double the memory of the source. Only licences still hold any.
  const ascii = text.replace(/^#!.*/, "").replace(/^\/\/.*$/gm, (line) => line.replace(/[^\0-~]/g, "?"));
  return `"use strict";${PREAMBLE}${ascii}`;
}
