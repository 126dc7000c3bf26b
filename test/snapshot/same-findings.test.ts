import { expect, test } from "vitest";
import { builtInRules } from "../../rules/index.js";
import { settingsFrom } from "../../src/config/settings.js";
import { runRules } from "../../src/engine/rules/run-rules.js";
import { analyse } from "../../src/frontend/analyse.js";
import type { Snapshot } from "../../src/model/snapshot.js";
import { memorySnapshot } from "../../src/snapshot/memory.js";
import { commitSnapshot, indexSnapshot, workingTreeSnapshot } from "../../src/snapshot/open.js";
import { prose } from "../support/prose.js";
import { Sandbox } from "../support/sandbox.js";

const FILES = {
  ".gitignore": "built/\n",
  "package.json": '{ "main": "src/main.ts" }',
  "src/main.ts": `import wide from "./prompt/wide é.txt";
import narrow from "./prompt/narrow.txt";
import gone from "./prompt/gone.txt";
import built from "./prompt/built/generated.txt";
export function pick(id: string) {
  if (id.includes("gpt-")) return wide;
  if (id.includes("gpt-5")) return narrow;
  return gone + built;
}
`,
  "src/prompt/wide é.txt": prose("wide"),
  "src/prompt/narrow.txt": prose("narrow"),
  "src/prompt/#1 100%.txt": prose("spare"),
};

function findingsIn(snapshot: Snapshot) {
  const settings = settingsFrom();
  const ids = builtInRules.map(({ id }) => id);
  const { found } = runRules({ model: analyse(snapshot, settings), settings, snapshot }, builtInRules, ids);
  return found.map(({ finding }) => finding);
}

test.each([
  ["UTF-8", (text: string) => text],
  ["UTF-8 with a BOM and CRLF", (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a tree in %s gives the same findings from disk, index, commit and memory", (_, save) => {
  const expected = findingsIn(memorySnapshot(FILES));
  const faults = expected.filter(({ severity }) => severity !== "note").map(({ rule }) => rule);
  expect(faults.sort()).toEqual(["missing-prompt", "shadowed-route", "unreferenced-prompt"]);

  const saved = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, save(text)]));
  // Git itself cannot read a .gitignore in UTF-16.
  const files = { ...saved, ".gitignore": FILES[".gitignore"] };
  const repo = Sandbox.committed(files);
  expect(findingsIn(workingTreeSnapshot(new Sandbox(files).root))).toEqual(expected);
  expect(findingsIn(workingTreeSnapshot(repo.root))).toEqual(expected);
  repo.remove("src");
  expect(findingsIn(indexSnapshot(repo.root))).toEqual(expected);
  expect(findingsIn(commitSnapshot(repo.root, "HEAD"))).toEqual(expected);
});
