#!/usr/bin/env node
// Builds dist when the package is installed from its repository, or packed.
// Nothing goes to stdout, where pre-commit expects only the file name that `npm pack` prints.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isBuilt } from "./build-stamp.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
if (isBuilt()) process.exit(0);

function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

// `npm install -g git+…` runs this script without having installed the build tools.
// The flags undo the settings that such an install passes down through the environment.
if (!existsSync("node_modules/typescript") || !existsSync("node_modules/esbuild")) {
  const here = ["--global=false", "--location=project", "--dry-run=false", `--prefix=${process.cwd()}`];
  const tools = ["--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
  node(process.env.npm_execpath, "ci", ...here, ...tools);
}

node("scripts/build.mjs");
