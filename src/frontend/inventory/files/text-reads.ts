import { TEXT_FOLDERS } from "../../../knowledge/layout.js";
import { oneOf } from "../../../knowledge/words.js";
import { addTo } from "../../../model/groups.js";
import type { Codebase } from "../../modules/codebase.js";
import { isTextFile } from "../../modules/file-roles.js";
import { folderOf, nameOf } from "../../modules/paths.js";
import { Flag } from "../../modules/scan.js";
import { isConventionName } from "./conventions.js";
import { isBroadFolder, isPromptFolderName } from "../paths/path-patterns.js";
import { type Reference } from "../paths/references.js";
import { isInDocs, isOrdinaryText } from "./text-kinds.js";
import { type Wiring } from "../liveness/wiring.js";

export const TEXT_FOLDER = new RegExp(`^${oneOf(TEXT_FOLDERS)}$`);

/** The modules whose text suggests that they load a text file of the repository, or a prompt that is missing. */
export function modulesLoadingText(codebase: Codebase): readonly string[] {
  return codebase.parsesEverything
    ? codebase.modules
    : codebase.once("loading-text", "", () => likelyLoaders(codebase));
}

function likelyLoaders(codebase: Codebase): string[] {
  const texts = [...codebase.productionFiles].filter((path) => isTextFile(path) && !isOrdinaryText(path));
  const own = texts.filter((path) => !isConventionName(nameOf(path)));
  const foldersByName = new Map<string, string[]>();
  for (const path of own) addTo(foldersByName, nameOf(path), nameOf(folderOf(path)));
  const names = new Set(own.filter((path) => !isInDocs(path)).map(nameOf));
  const homes = new Set(own.map(folderOf));
  const folders = new Set(
    [...homes]
      .filter((folder) => !isInDocs(`${folder}/`) || TEXT_FOLDER.test(nameOf(folder)))
      .filter((folder) => !isBroadFolder(codebase, folder))
      .map(nameOf),
  );
  return codebase.modules.filter((path) => {
    const { mentions, pathWords, flags } = codebase.scanOf(path);
    if (!(flags & (Flag.anchored | Flag.reads))) return false;
    const files = mentions.filter((it) => isTextFile(`x${it}`) && !isOrdinaryText(it));
    const words = [...pathWords, ...files.flatMap((it) => it.split("/").slice(0, -1))];
    const spelled = new Set(words);
    if (files.length > 0 && words.some(isPromptFolderName)) return true;
    if (files.some((it) => foldersByName.get(nameOf(it))?.some((folder) => spelled.has(folder)))) return true;
    if (!(flags & Flag.anchored)) return false;
    if (
      words.some(
        (word) => folders.has(word) && (files.length > 0 || TEXT_FOLDER.test(word) || isPromptFolderName(word)),
      )
    )
      return true;
    return files.some(
      (it) => homes.has(folderOf(path)) || names.has(nameOf(it)) || /prompt/i.test(it) || it.endsWith(".txt"),
    );
  });
}

/** The text files that code is known to load, with the paths that do it. */
export function filesReadByCode({ codebase, references }: Wiring, texts: string[]): Map<string, Reference[]> {
  const read = new Map<string, Reference[]>();
  for (const module of modulesLoadingText(codebase)) {
    for (const use of references.usesIn(module)) {
      if (use.purpose === "named" || use.purpose === "test") continue;
      const { matcher } = use;
      const candidates = matcher.mayCoverMany
        ? texts.filter((path) => matcher.startsAbove(path))
        : matcher.namedFiles();
      for (const path of candidates.filter((it) => codebase.productionFiles.has(it))) {
        for (const reference of references.reaching([use], path))
          if (reference.reach !== "loose") addTo(read, path, reference);
      }
    }
  }
  return read;
}
