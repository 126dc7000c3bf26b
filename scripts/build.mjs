#!/usr/bin/env node
// Builds dist: the compiled source with its declarations, and the script and styles of the HTML map.
// It does not check types; `npm run typecheck` does.
import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

buildSync({
  entryPoints: ["src/report/html/page/main.ts"],
  outfile: "dist/src/report/html/page.js",
  absWorkingDir: process.cwd(),
  bundle: true,
  format: "iife",
  target: "es2022",
  logLevel: "warning",
});
copyFileSync("src/report/html/page/style.css", "dist/src/report/html/page.css");

// yargs loads in a fifth of the time as one file. The licences of what is bundled go with it.
const yargsBundle = "dist/src/cli/yargs.js";
const { metafile } = buildSync({
  entryPoints: ["src/cli/yargs.ts"],
  outfile: yargsBundle,
  absWorkingDir: process.cwd(),
  bundle: true,
  format: "esm",
  platform: "node",
  metafile: true,
  logLevel: "warning",
});
const bundled = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
for (const folder of new Set(bundled)) {
  for (const name of readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file))) {
    const notice = `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`;
    appendFileSync(yargsBundle, `\n${notice.replace(/^/gm, "// ")}\n`);
  }
}

chmodSync("dist/src/cli/bin.js", 0o755);
