// Tells whether dist was built from the files as they are now. Paths are from the package's root.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const STAMP = "dist/built-from";

export function sourceDigest() {
  const code = ["src", "rules", "scripts"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => /\.(?:ts|mjs|css)$/.test(path));
  const settings = ["package.json", "package-lock.json", "tsconfig.json"].filter((path) => existsSync(path));
  const hash = createHash("sha256");
  for (const path of [...settings, ...code.sort()]) hash.update(`${path}\0`).update(readFileSync(path));
  return hash.digest("hex");
}

export function isBuilt() {
  return existsSync(STAMP) && readFileSync(STAMP, "utf8") === sourceDigest();
}
