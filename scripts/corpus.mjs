#!/usr/bin/env node
// Runs the built CLI on the pinned repositories, and compares the findings and the coverage with the recorded ones.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { ensureCheckout } from "./corpus/checkout.mjs";
import { recordOf, regressions } from "./corpus/record.mjs";

const USAGE = "Usage: npm run corpus -- [--folder DIR] [--record] [name…]";
const own = (path) => fileURLToPath(new URL(path, import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function reportOf(cli, root) {
  const args = [cli, "check", "--root", root, "--format", "json", "--fail-on", "never", "--no-cache"];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`promptwire failed on ${root}:\n${stderr}`);
  return JSON.parse(stdout);
}

function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      folder: { type: "string", default: join(homedir(), ".cache", "promptwire-corpus") },
      record: { type: "boolean", default: false },
      cli: { type: "string", default: own("../dist/src/cli/bin.js") },
    },
  });
  const sources = readJson(own("corpus/repositories.json"));
  const unknown = positionals.find((name) => !Object.hasOwn(sources, name));
  if (unknown) throw new Error(`There is no repository "${unknown}". Use ${Object.keys(sources).join(", ")}.`);
  if (!existsSync(values.cli)) throw new Error(`${values.cli} is not there. Run \`npm run build\` first.`);

  let failed = false;
  for (const name of positionals.length > 0 ? positionals : Object.keys(sources)) {
    const [root, file] = [resolve(values.folder, name), own(`corpus/recorded/${name}.json`)];
    ensureCheckout(root, sources[name]);
    const current = recordOf(reportOf(values.cli, root));
    if (values.record) writeFileSync(file, `${JSON.stringify(current, null, 2)}\n`);
    const faults = regressions(readJson(file), current);
    const verdict = values.record ? "recorded" : faults.length > 0 ? "DIFFERS" : "as recorded";
    const counts = Object.entries({ findings: current.findings.length, ...current.counts });
    console.log(`${name}: ${verdict} (${counts.map(([what, count]) => `${what} ${count}`).join(", ")})`);
    for (const fault of faults) console.log(`  ${fault}`);
    failed ||= faults.length > 0;
  }
  if (failed) console.log("\nRead each difference against the code. If it is right, run again with --record.");
  return failed ? 1 : 0;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exitCode = 2;
}
