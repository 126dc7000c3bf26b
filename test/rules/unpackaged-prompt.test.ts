import rule from "../../rules/unpackaged-prompt/rule.js";
import { prose, testRule, type Case } from "../support/rules.js";

interface Sample {
  build?: string;
  manifest?: object;
  /** The expression that is read. */
  path?: string;
  more?: Record<string, string>;
}

const BESIDE = 'new URL("./prompts/sort.md", import.meta.url)';
const IN_SOURCES = 'new URL("../src/prompts/sort.md", import.meta.url)';

function sample({ build = "tsc", manifest, path = BESIDE, more }: Sample, marker = ""): Case {
  const fields = { name: "mail", main: "dist/main.js", files: ["dist"], scripts: { build }, ...manifest };
  return {
    files: {
      "package.json": JSON.stringify(fields),
      "src/main.ts": `import { readFileSync } from "node:fs";\nexport const system = (name) => readFileSync(${path}, "utf8");${marker}`,
      "src/prompts/sort.md": prose("sort"),
      ...more,
    },
  };
}
const reported = (given: Sample, message?: RegExp): Case => ({ ...sample(given, " <<< unpackaged-prompt"), message });
const tsup = (config: string): Sample => ({ build: "tsup", more: { "tsup.config.ts": config } });

testRule(rule, {
  silent: {
    "a private package": sample({ manifest: { private: true } }),
    "no sign of publishing": sample({ manifest: { files: undefined } }),
    "an editor's extension": sample({ manifest: { engines: { vscode: "*" } } }),
    "a copy command": sample({ build: "tsc && shx cp -r src/prompts dist/" }),
    "a copied glob": sample({ build: 'tsc && copyfiles -u 1 "src/**/*.md" dist' }),
    "a copy after the build": sample({ manifest: { scripts: { build: "tsc", postbuild: "cp -r src/* dist" } } }),
    "a copy in a batch": sample({
      manifest: { scripts: { build: "run-p build:*", "build:a": "tsc", "build:b": "gulp" } },
    }),
    "a copy in a hook": sample(tsup('export default { onSuccess: "cp -R src/prompts dist" };')),
    "a hook that is a function": sample(tsup("export default { async onSuccess() { await finish(); } };")),
    "a public folder": sample(tsup('export default { publicDir: "src/assets" };')),
    "an unknown plugin": sample(tsup('import assets from "a-plugin";\nexport default { plugins: [assets()] };')),
    "an unknown step": sample({ build: "tsc && gulp assets" }),
    "a flag that copies": sample({ build: "babel src -d dist --copy-files" }),
    "a shell variable": sample({ build: "tsc && cp -r $ASSETS dist" }),
    "a script that writes": sample({ build: "tsc && node pack.mjs", more: { "pack.mjs": "writeFileSync(to, from);" } }),
    "a build that happens elsewhere": sample({ manifest: { scripts: {} } }),
    "a copy in a workflow": sample({ more: { ".github/workflows/release.yml": "run: cp -r src/prompts dist" } }),
    "a read from the packed sources": sample({ path: IN_SOURCES, manifest: { files: ["dist", "src/prompts"] } }),
    "sources that run as they are": sample({ manifest: { main: "src/main.ts", files: ["src"] } }),
    "a path from the working folder": sample({ path: '"src/prompts/sort.md"' }),
    "a reader that no entry imports": sample({ manifest: { main: "dist/other.js" }, more: { "src/other.ts": "" } }),
  },
  reports: {
    "a compiler alone": reported({}, /does not copy it/),
    "packed sources that the built code does not look in": reported({ manifest: { files: ["dist", "src"] } }),
    "a bundler with a plain configuration": reported(tsup('import { defineConfig } from "tsup";\nexport default {};')),
    "a script that only bundles": reported({
      build: "rimraf dist && node bundle.mjs",
      more: { "bundle.mjs": 'import { build } from "esbuild";\nawait build({ outdir: "dist" });' },
    }),
    "a copy of other files": reported({ build: "tsc && cp src/prompts/*.txt dist/prompts" }),
    "nested scripts": reported({ manifest: { scripts: { build: "pnpm run code", code: "NODE_ENV=x npx tsc -b" } } }),
    "scripts that run in a batch": reported({
      manifest: { scripts: { build: "run-s build:*", "build:code": "yarn tsc" } },
    }),
    "sources that run as they are, whatever the build": reported({
      build: "gulp",
      manifest: { main: "src/main.ts", files: ["src/*.ts"] },
    }),
    "files that leave it out": reported({ path: IN_SOURCES }, /npm does not pack it/),
    "an ignore file": reported({ path: IN_SOURCES, manifest: { files: undefined }, more: { ".npmignore": "*.md" } }),
    "one read of several prompts": reported(
      { path: "new URL(`./prompts/${name}.md`, import.meta.url)", more: { "src/prompts/file.md": prose("file") } },
      /the 2 prompts/,
    ),
  },
});
