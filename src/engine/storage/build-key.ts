import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { packageRoot } from "../../package-root.js";

let key: string | undefined;

/** Changes with every change to the tool's own code, its compiler or Node, released or not. */
export function buildKey(): string {
  if (key !== undefined) return key;
  const hash = createHash("sha256").update(process.version);
  const add = (folder: string): void => {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) add(path);
      else if (/(?<!\.d)\.(?:[cm]?[jt]s|json)$/.test(entry.name)) hash.update(entry.name).update(readFileSync(path));
    }
  };
  const code = import.meta.url.endsWith(".ts") ? packageRoot : join(packageRoot, "dist");
  for (const folder of ["src", "rules"]) add(join(code, folder));
  hash.update(readFileSync(join(packageRoot, "package.json")));
  hash.update(readFileSync(createRequire(import.meta.url).resolve("ts-morph/package.json")));
  return (key = hash.digest("hex"));
}
