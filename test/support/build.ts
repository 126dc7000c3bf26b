import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

/** The tests that run `dist` rather than the source. */
const NEEDS_BUILD = /\/test\/(?:cli|installed|lsp)\//;

/** Brings `dist` up to date, if any selected test needs it and PROMPTWIRE_SKIP_BUILD is not set. */
export default function build({ vitest }: TestProject) {
  if (process.env.PROMPTWIRE_SKIP_BUILD || !vitest.state.getPaths().some((path) => NEEDS_BUILD.test(path))) return;
  const script = fileURLToPath(new URL("../../scripts/build.mjs", import.meta.url));
  execFileSync(process.execPath, [script], { stdio: "inherit" });
}
