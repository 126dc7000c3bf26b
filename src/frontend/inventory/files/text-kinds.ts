import { DOCS_FOLDERS, PLANS_FOLDERS } from "../../../knowledge/layout.js";
import { oneOf } from "../../../knowledge/words.js";
import { foldersAbove, nameOf } from "../../modules/paths.js";
import { isPromptFolderName } from "../paths/path-patterns.js";
import { isTranslation } from "../../modules/file-roles.js";

const ORDINARY_NAME =
  /^(?:README|CHANGELOG|CHANGES|LICEN[CS]E|NOTICE|COPYING|CONTRIBUTING|CODE_OF_CONDUCT|THIRD[-_]PARTY|AUTHORS|CMakeLists)(?:[-_.][\w.-]*)?\.\w+$|^(?:[Rr]eadme(?:\.[\w-]+)?|license|terms(?:-of-\w+)?|privacy(?:-policy)?|SECURITY|TODO|(?:UN)?INSTALL(?:ATION)?|UPGRADING|pull_request_template|PULL_REQUEST_TEMPLATE)\.\w+$|^(?:robots|humans|llms(?:-full)?|requirements[\w.-]*|constraints)\.txt$/;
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
