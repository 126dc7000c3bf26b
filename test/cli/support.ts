import { fileURLToPath } from "node:url";
import { run } from "../../src/cli/run.js";

export const EXAMPLE = fileURLToPath(new URL("../../fixtures/example", import.meta.url));

/** Runs a command line in this process. */
export async function promptwire(args: string[], { tty = false, env = {} } = {}) {
  const seen = { stdout: "", stderr: "" };
  const stream = (name: keyof typeof seen) => ({
    isTTY: tty,
    columns: 100,
    write: (text: string) => (seen[name] += text),
  });
  const code = await run(args, { stdout: stream("stdout"), stderr: stream("stderr"), env });
  return { code, ...seen };
}
