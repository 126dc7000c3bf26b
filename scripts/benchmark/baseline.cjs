// The yardstick: parses every source file of a repository, and does nothing else.
const { execFileSync } = require("node:child_process");
const { lstatSync, readFileSync } = require("node:fs");
const { ts } = require("ts-morph");

const listed = execFileSync("git", ["ls-files", "-z"], { encoding: "utf8", maxBuffer: Infinity }).split("\0");
for (const path of listed) {
  if (!/\.(?:[cm]?[jt]s|[jt]sx)$/.test(path) || !lstatSync(path, { throwIfNoEntry: false })?.isFile()) continue;
  ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest);
}
