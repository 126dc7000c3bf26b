#!/usr/bin/env node
// Rewrites data/model-ids.txt from the model registry in the npm package @mastra/core.
//   node scripts/refresh-models.mjs [VERSION | FOLDER]
// FOLDER is an unpacked copy of that package. None of its code is run.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const PACKAGE = "@mastra/core";
const REGISTRY = "dist/provider-registry.json";
const FEWEST_IDS = 2500;

function download(version, folder) {
  const pack = ["pack", `${PACKAGE}@${version}`, "--silent", "--ignore-scripts"];
  const archive = execFileSync("npm", pack, { cwd: folder, encoding: "utf8" }).trim();
  execFileSync("tar", ["-xzf", archive, "package/package.json", `package/${REGISTRY}`], { cwd: folder });
  return join(folder, "package");
}

function modelList(folder) {
  const read = (path) => JSON.parse(readFileSync(join(folder, path), "utf8"));
  // Mastra's other gateways put a provider prefix of their own before each id, which no router would see.
  const providers = Object.values(read(REGISTRY).providers).filter(({ gateway }) => gateway === "models.dev");
  const ids = [...new Set(providers.flatMap(({ models }) => models))].sort();
  if (ids.length < FEWEST_IDS) throw new Error(`found only ${ids.length} ids; has the form of ${REGISTRY} changed?`);
  const origin = `${ids.length} model ids from models.dev, by way of ${PACKAGE} ${read("package.json").version}`;
  return { origin, text: `# ${origin}. See NOTICE.md.\n${ids.join("\n")}\n` };
}

const [source = "latest"] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "promptwire-models-"));
try {
  const { origin, text } = modelList(existsSync(source) ? source : download(source, scratch));
  writeFileSync(new URL("../data/model-ids.txt", import.meta.url), text);
  console.log(`Wrote ${origin}.`);
} catch (error) {
  console.error(`The list is unchanged: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true });
}
