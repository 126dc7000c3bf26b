#!/usr/bin/env node
// Builds dist: the compiled source with its declarations, and the script and styles of the HTML map.
// It does not check types; `npm run typecheck` does.
import { spawnSync } from "node:child_process";
import { appendFileSync, chmodSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "--noCheck"], { stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

bundle("src/report/html/page/main.ts", "dist/src/report/html/page.js", { format: "iife", target: "es2022" });
copyFileSync("src/report/html/page/style.css", "dist/src/report/html/page.css");

bundle("src/cli/yargs.ts", "dist/src/cli/yargs.js", {
  format: "esm",
  platform: "node",
  alias: { "string-width": "./scripts/ascii-width.mjs" },
});
chmodSync("dist/src/cli/bin.js", 0o755);

/** Bundles one entry, and appends the licences of the packages that went into it. */
function bundle(entry, outfile, options) {
  const shared = { absWorkingDir: process.cwd(), bundle: true, metafile: true, logLevel: "warning" };
  const { metafile } = buildSync({ entryPoints: [entry], outfile, ...shared, ...options });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  for (const folder of new Set(packages)) {
    for (const name of readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file))) {
      const notice = `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`;
      appendFileSync(outfile, `\n${notice.replace(/^/gm, "// ")}\n`);
    }
  }
}
