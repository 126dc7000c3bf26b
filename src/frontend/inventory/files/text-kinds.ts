import {
  DATA_TEXT_NAMES,
  DOCS_FOLDERS,
  DOCUMENT_NAMES,
  DOCUMENT_STARTS,
  PLANS_FOLDERS,
} from "../../../knowledge/layout.js";
import { oneOf } from "../../../knowledge/words.js";
import { foldersAbove, nameOf } from "../../modules/paths.js";
import { isPromptFolderName } from "../paths/path-patterns.js";
import { isTranslation } from "../../modules/file-roles.js";

const ORDINARY_NAME = new RegExp(
  [
    `^${oneOf(DOCUMENT_STARTS)}(?:[-_.][\\w.-]*)?\\.\\w+$`,
    `^(?:[Rr]eadme(?:\\.[\\w-]+)?|${oneOf(DOCUMENT_NAMES)})\\.\\w+$`,
    `^(?:requirements[\\w.-]*|${oneOf(DATA_TEXT_NAMES)})\\.txt$`,
  ].join("|"),
);
const DOCS_FOLDER = new RegExp(`(?:^|/)${oneOf(DOCS_FOLDERS)}/|^\\.?${oneOf(PLANS_FOLDERS)}/`, "i");
const TRANSLATED = /(?:^|\/)docs?\/(?:.*\/)?(?:zh|ja|ko|pt|es|fr|de|ru)(?:[-_][A-Za-z]{2,4})?\//;

/** READMEs, changelogs, licences and their like, which are never prompts. */
export function isOrdinaryText(path: string): boolean {
  return ORDINARY_NAME.test(nameOf(path)) || TRANSLATED.test(path) || isTranslation(path);
}

/** Documentation and examples, which are prompts only if code loads them. */
export function isInDocs(path: string): boolean {
  return DOCS_FOLDER.test(path);
}

export function isInPromptFolder(path: string): boolean {
  return foldersAbove(path).some((folder) => isPromptFolderName(nameOf(folder)));
}

export function isMarkup(path: string): boolean {
  return /\.(?:mdx?|markdown|xml)$/i.test(path);
}
