#!/usr/bin/env node
// npm links no command whose file is missing, and says nothing. This file is there even if the build did not run.
import { existsSync } from "node:fs";

const built = new URL("../dist/src/cli/bin.js", import.meta.url);
if (existsSync(built)) await import(built.href);
else {
  console.error("promptwire: this copy was never built. In a clone of promptwire, run `npm ci`, then install again.");
  process.exitCode = 2;
}
