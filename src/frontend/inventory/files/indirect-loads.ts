import type { Prompt } from "../../../model/prompt.js";
import type { Remark } from "../../../model/span.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../modules/paths.js";
import { filesNamedIn, lineAt } from "../../modules/scan.js";
import { isOutsideFile } from "../paths/outside-files.js";
import { isPromptFolderName } from "../paths/path-patterns.js";
import { lineSpan } from "../paths/references.js";
import type { Wiring } from "../liveness/wiring.js";

const PARTIAL = /\{\{[~#]?>\s*["']?([\w./-]+)|\{%-?\s*(?:include|extends|import|from|render)\s+["']([\w./-]+)["']/g;
/** A word in quotes that is given to a call or a setting, other than as a module's name. */
const QUOTED_WORD = /(?<!(?:require|import))(?:\(|[:=] ?)\s*["'`]([\w./-]{2,80})["'`]/g;

const stemOf = (path: string): string => nameOf(path).replace(/^_|\..*$/g, "");

function revive(prompt: Prompt, loader: Remark): void {
  prompt.status = "live";
  prompt.loaders = [loader];
  delete prompt.death;
}

/**
 * A framework can load a whole folder by its name, or each file by its stem, as in `ai.prompt("greeting")`. That is
 * only assumed of a folder in which no file is loaded in any visible way, in a package that imports no prompt files.
 */
function reviveLoadedByName({ codebase, liveness }: Wiring, files: Prompt[]): void {
  const wired = new Set(
    files
      .filter(({ death }) => death?.cause !== "unnamed" && death?.cause !== "only-tests")
      .map(({ id }) => folderOf(id)),
  );
  const packageOf = (path: string): string | undefined => codebase.manifests.packageOf(path)?.folder;
  const importing = new Set(
    files.filter(({ id }) => codebase.modulesImporting(id).length > 0).map(({ id }) => packageOf(id)),
  );
  const orphans = files.filter(
    ({ id, death }) => death && death.skill === undefined && !wired.has(folderOf(id)) && !importing.has(packageOf(id)),
  );
  if (orphans.length === 0) return;
  const isFor = (word: string, { id }: Prompt): boolean =>
    stemOf(id) === word ||
    `/${id}`.includes(`/${word}.`) ||
    (isPromptFolderName(nameOf(word)) && word.endsWith("s") && `/${id}`.includes(`/${word}/`));
  const lastWords = new Set(orphans.flatMap(({ id }) => [stemOf(id), ...id.split("/")]));
  for (const path of codebase.productionFiles) {
    if (!liveness.modules.isLive(path) && !isOutsideFile(path)) continue;
    const text = codebase.textOf(path);
    for (const { 1: word = "", index } of text.matchAll(QUOTED_WORD)) {
      if (!lastWords.has(nameOf(word)) || nameOf(word).includes(".")) continue;
      const loader = { span: lineSpan(path, lineAt(text, index)), message: "may be loaded by this name" };
      for (const prompt of orphans) if (prompt.death && isFor(word, prompt)) revive(prompt, loader);
    }
  }
}

/** A live prompt can include another as a partial, or tell the model to read it. */
function reviveIncluded(files: Prompt[]): void {
  const dead = new Map(files.filter(({ death }) => death).map((prompt) => [prompt.id, prompt]));
  const pending = dead.size === 0 ? [] : files.filter(({ status }) => status === "live");
  for (const { id, text } of pending) {
    const include = (prompt: Prompt | undefined, offset: number): void => {
      if (!prompt) return;
      revive(prompt, { span: lineSpan(id, lineAt(text, offset)), message: "named in this prompt" });
      dead.delete(prompt.id);
      pending.push(prompt);
    };
    for (const { path, offset } of filesNamedIn(text)) {
      for (const folder of foldersAbove(id)) include(dead.get(joinPath(folder, path.replace(/^@/, ""))), offset);
    }
    for (const { 1: partial, 2: included, index } of text.matchAll(PARTIAL)) {
      const stem = stemOf(partial ?? included ?? "");
      for (const prompt of dead.values()) if (stemOf(prompt.id) === stem) include(prompt, index);
    }
  }
}

/** Marks as live the prompt files that are loaded with no path to them in any code. */
export function reviveIndirectlyLoaded(wiring: Wiring, files: Prompt[]): void {
  reviveLoadedByName(wiring, files);
  reviveIncluded(files);
}
