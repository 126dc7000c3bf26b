import { addTo } from "../../../model/groups.js";
import type { Convention } from "../../../model/prompt.js";
import type { Remark } from "../../../model/span.js";
import type { Codebase } from "../../modules/codebase.js";
import { isTextFile } from "../../modules/file-roles.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../modules/paths.js";
import { filesNamedIn, lineAt } from "../../modules/scan.js";
import { conventionInBundle, conventionOf, hostFolderOf, isConventionName } from "./conventions.js";
import { lineSpan } from "../paths/references.js";
import { isOrdinaryText } from "./text-kinds.js";

export interface ConventionFiles {
  /** The files that a host loads, by their place or because such a file names them. */
  loaded: Map<string, { convention: Convention; loaders: Remark[] }>;
  /** The text files in the folders of skills, loaded or not, each with its skill's folder. */
  inSkills: Map<string, string>;
  /** Files outside their folder that instruction files, commands, agents and skills tell the model to read. */
  pointedAt: Map<string, Remark[]>;
}

/** Where a text names a file: by its name, or by one of its folders with no other file's name after it. */
function offsetOfName(text: string, file: string, home: string): number {
  const name = nameOf(file);
  for (const spelling of [name, name.replaceAll(" ", "%20")]) {
    for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
      if (!/[\w-]/.test(text.charAt(at - 1))) return at;
    }
  }
  for (const folder of foldersAbove(file)) {
    if (folder.length <= home.length) break;
    const spelling = nameOf(folder);
    for (let at = text.indexOf(spelling); at >= 0; at = text.indexOf(spelling, at + 1)) {
      const after = text.slice(at + spelling.length, at + spelling.length + 80);
      const isPath =
        /^\/(?:[\w-]*[<{[*$]|(?![\w.-])|\.(?!\w))/.test(after) ||
        (/^[`)]/.test(after) && /[`/(]/.test(text.charAt(at - 1)));
      if (isPath && !/[\w-]/.test(text.charAt(at - 1))) return at;
    }
  }
  // An index may list its files without their extension, under a folder that it names once.
  return text.indexOf(`\`${name.replace(/\.\w+$/, "")}\``);
}

export function conventionFilesOf(codebase: Codebase): ConventionFiles {
  const files = [...codebase.productionFiles].filter((path) => isTextFile(path) || isConventionName(nameOf(path)));
  const skillFolders = new Set(files.filter((path) => nameOf(path) === "SKILL.md").map(folderOf));
  const result: ConventionFiles = { loaded: new Map(), inSkills: new Map(), pointedAt: new Map() };
  const filesByHome = new Map<string, string[]>();
  const homes = new Map<string, string>();
  for (const path of files) {
    const above = foldersAbove(path);
    const skill = above.find((folder) => skillFolders.has(folder));
    const host = hostFolderOf(path);
    const inSkill = skill !== undefined && skill.length >= (host?.length ?? 0);
    const home = inSkill ? skill : host;
    if (home !== undefined) homes.set(path, home);
    for (const folder of above) if (folder === host || skillFolders.has(folder)) addTo(filesByHome, folder, path);
    // A skill at the root of a package does not make the package's every text file its own.
    if (inSkill && skill !== "" && !codebase.manifests.packages.has(skill)) result.inSkills.set(path, skill);
    const convention = isOrdinaryText(path)
      ? undefined
      : (conventionOf(path, inSkill) ?? (inSkill && skill !== "" ? undefined : conventionInBundle(codebase, path)));
    if (convention) result.loaded.set(path, { convention, loaders: [] });
  }

  for (const [path, { convention }] of result.loaded) {
    const text = codebase.textOf(path);
    const remark = (offset: number): Remark => ({ span: lineSpan(path, lineAt(text, offset)), message: "named here" });
    const load = (file: string, offset: number): void => {
      if (!result.loaded.has(file))
        result.loaded.set(file, { convention: { ...convention, effect: "on-demand" }, loaders: [remark(offset)] });
    };
    const home = homes.get(path);
    for (const file of home === undefined ? [] : (filesByHome.get(home) ?? [])) {
      // The issue templates and notes of a host folder are not loaded just because a rule mentions the folder.
      const offset = result.loaded.has(file)
        ? -1
        : offsetOfName(
            text,
            file,
            result.inSkills.has(file) ? (home ?? "") : folderOf(folderOf(file)).padEnd(home?.length ?? 0),
          );
      if (offset >= 0) load(file, offset);
    }
    for (const { path: named, offset } of filesNamedIn(text)) {
      if (!isTextFile(named)) continue;
      const file = foldersAbove(path)
        .map((folder) => joinPath(folder, named.replace(/^@/, "")))
        .find((it) => codebase.productionFiles.has(it));
      if (file !== undefined && result.inSkills.has(file)) load(file, offset);
      else if (file !== undefined) addTo(result.pointedAt, file, remark(offset));
    }
    const target = codebase.snapshot.linkTarget(path);
    if (target) addTo(result.pointedAt, target, { span: lineSpan(path), message: "linked from here" });
  }
  return result;
}
