import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { TestProject } from "vitest/node";

/** The tests that run `dist` rather than the source. */
const NEEDS_BUILD = /\/test\/cli\//;

/** Builds once, if any selected test needs it. Set PROMPTWIRE_SKIP_BUILD when `dist` is already current. */
export default function build({ vitest }: TestProject) {
  if (process.env.PROMPTWIRE_SKIP_BUILD || !vitest.state.getPaths().some((path) => NEEDS_BUILD.test(path))) return;
  const script = fileURLToPath(new URL("../../scripts/build.mjs", import.meta.url));
  execFileSync(process.execPath, [script], { stdio: "inherit" });
}
