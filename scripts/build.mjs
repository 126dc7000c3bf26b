#!/usr/bin/env node
// Builds dist, unless it is current: the library with its declarations, the script and styles of the HTML map, and the
// command line. It does not check types; `npm run typecheck` does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isBuilt, sourceDigest, STAMP } from "./build-stamp.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (isBuilt() && !process.argv.includes("--force")) process.exit(0);

const digest = sourceDigest();
rmSync("dist", { recursive: true, force: true });
const declaring = once(spawn(process.execPath, ["scripts/declarations.mjs"], { stdio: "inherit" }), "exit");
const modules = ["src", "rules"]
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path}`))
  .filter((path) => path.endsWith(".ts") && !/html[\\/]page[\\/]/.test(path));
const { build } = await import("esbuild");
const { bundle } = await import("./bundle.mjs");
const { bundleCli } = await import("./bundle-cli.mjs");
const [[status], page, cli, launcher] = await Promise.all([
  declaring,
  bundle("src/report/html/page/main.ts", { format: "iife", target: "es2022" }),
  bundleCli(digest),
  bundle("src/launcher/launch.ts", { format: "esm", platform: "node" }),
  build({ entryPoints: modules, absWorkingDir: process.cwd(), outdir: "dist", outbase: ".", target: "node20" }),
]);
if (status !== 0) process.exit(status ?? 1);

writeFileSync("dist/src/report/html/page.js", page);
copyFileSync("src/report/html/page/style.css", "dist/src/report/html/page.css");

mkdirSync("dist/bundle", { recursive: true });
writeFileSync("dist/bundle/cli.cjs", cli);
writeFileSync("dist/src/cli/bin.js", launcher);
chmodSync("dist/src/cli/bin.js", 0o755);
writeFileSync(STAMP, digest);
