import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { mayBePacked } from "../../src/frontend/inventory/packaging/packed.js";

const packlist = createRequire(import.meta.url)("npm-packlist") as (tree: object) => Promise<string[]>;

const PATHS = ["a.md", "prompts/a.md", "prompts/deep/b.txt", "src/a.ts", "src/prompts/a.md", "src/prompts/deep/c.md"];
const PLAIN = [
  ...["dist", "src", "./src", "/src", "src/", "src/*", "src/**", "src/prompts", "prompts/", "prompts/*.md"],
  ...["prompts/**/*", "src/**/*.md", "**/*.md", "*.md", "*", "src/prompts/a.md", "src/**/*.{md,txt}"],
];
const ENTRIES = [
  ...PLAIN,
  "Prompts",
  "deep",
  "a.md",
  "!**/*.md",
  "!src/prompts",
  "!prompts/deep",
  "!*.md",
  "!src/**/deep/**",
];

const root = mkdtempSync(join(tmpdir(), "promptwire-packed-"));
afterAll(() => rmSync(root, { recursive: true }));
for (const path of PATHS) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), "");
}

async function packedByNpm(files: string[] | undefined, npmignore = ""): Promise<string[]> {
  const manifest = { name: "mail", version: "1.0.0", files };
  writeFileSync(join(root, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(root, ".npmignore"), npmignore);
  const packed = await packlist({ path: root, package: manifest, isProjectRoot: true, edgesOut: new Map() });
  return PATHS.filter((path) => packed.includes(path));
}

it.each(PLAIN)("agrees with npm on the files entry %s", async (entry) => {
  expect(PATHS.filter((path) => mayBePacked(path, [entry], ""))).toEqual(await packedByNpm([entry]));
});

it.each(["*.md", "src", "/prompts", "*\n!src\n!src/**"])("agrees with npm on the ignore file %j", async (npmignore) => {
  expect(PATHS.filter((path) => mayBePacked(path, undefined, npmignore))).toEqual(
    await packedByNpm(undefined, npmignore),
  );
});

it("never leaves out a file that npm packs", async () => {
  const lists = fc.array(fc.constantFrom(...ENTRIES), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(lists, async (files) => {
      expect((await packedByNpm(files)).filter((path) => !mayBePacked(path, files, ""))).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});
