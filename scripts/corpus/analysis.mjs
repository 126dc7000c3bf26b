// The analyser in this process, for the scripts that need more than the CLI offers. They run under tsx.
import { resolve } from "node:path";
import { builtInRules } from "../../rules/index.ts";
import { settingsFrom } from "../../src/config/settings.ts";
import { withoutOwnFiles } from "../../src/engine/session/own-files.ts";
import { runRules } from "../../src/engine/rules/run-rules.ts";
import { analyse } from "../../src/frontend/analyse.ts";
import { workingTreeSnapshot } from "../../src/snapshot/open.ts";

const settings = settingsFrom();
const ruleIds = builtInRules.map(({ id }) => id);

/** The repositories that the command line names. */
export function repositoriesGiven(script) {
  const roots = process.argv.slice(2);
  if (roots.length === 0) {
    console.error(`Usage: npm run ${script} -- REPOSITORY…`);
    process.exit(2);
  }
  return roots.map((root) => ({ root, snapshot: workingTreeSnapshot(resolve(root)) }));
}

export function lint(snapshot, options) {
  const model = analyse(withoutOwnFiles(snapshot, settings), settings, options);
  const { found } = runRules({ model, settings, snapshot }, builtInRules, ruleIds);
  return { model, findings: found.map(({ finding }) => finding) };
}

/** The snapshot with one file's text replaced, in memory. */
export function withEdit(snapshot, { path, text }) {
  return {
    ...snapshot,
    read: (file) => (file === path ? { text } : snapshot.read(file)),
    contentKey: (file) => (file === path ? text : snapshot.contentKey(file)),
  };
}

/** A memo for the analyses of one repository, so that each repeats only what an edit touches. */
export function memoryMemo() {
  const store = new Map();
  return {
    get: (kind, key) => (store.has(kind + key) ? JSON.parse(store.get(kind + key)) : undefined),
    set: (kind, key, value) => void store.set(kind + key, JSON.stringify(value ?? null)),
  };
}
