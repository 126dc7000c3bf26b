#!/usr/bin/env node
// Builds dist: the compiled source with its declarations, and the script and styles of the HTML map.
// It does not check types; `npm run typecheck` does.
import { spawnSync } from "node:child_process";
import { chmodSync, copyFileSync } from "node:fs";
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
chmodSync("dist/src/cli/bin.js", 0o755);
