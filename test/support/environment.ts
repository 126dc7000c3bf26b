import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Keeps the tests away from the developer's own cache, and from the repository of a hook that runs them. */
export default function isolate() {
  for (const name of Object.keys(process.env)) if (name.startsWith("GIT_")) delete process.env[name];
  const cache = mkdtempSync(join(tmpdir(), "promptwire-cache-"));
  process.env.PROMPTWIRE_CACHE_DIR = cache;
  return () => rmSync(cache, { recursive: true, force: true });
}
