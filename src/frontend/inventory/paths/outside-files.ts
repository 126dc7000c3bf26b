import {
  COPY_COMMANDS,
  DOCUMENT_STARTS,
  LINTERS,
  LISTING_TOOLS,
  OUTSIDE_EXTENSIONS,
} from "../../../knowledge/layout.js";
import { oneOf } from "../../../knowledge/words.js";
import type { Codebase } from "../../modules/codebase.js";
import { asObject, stringsIn } from "../../modules/json.js";
import { nameOf } from "../../modules/paths.js";
import { isTranslation, TEXT_EXTENSIONS } from "../../modules/file-roles.js";
import { filesNamedIn, lineAt } from "../../modules/scan.js";

/** A path that a file in another language, a workflow or a manifest spells. */
export interface Mention {
  path: string;
  line: number;
}

const OUTSIDE_FILE = new RegExp(`\\.${oneOf(OUTSIDE_EXTENSIONS)}$|(?:^|/)(?:[^./]+|Dockerfile\\.[^/]+|\\.env[^/]*)$`);
/** Files that list other files without running or loading them. */
const INERT_FILE = new RegExp(
  [
    `^(?:\\.?${oneOf(LINTERS)}|${oneOf(LISTING_TOOLS)}\\.)`,
    `^(?:CODEOWNERS|${oneOf(DOCUMENT_STARTS)})$`,
    "^[tj]sconfig.*\\.json$|[-.]lock\\.\\w+$|^labeler\\.ya?ml$|promptwire.*\\.jsonc?$",
  ].join("|"),
  "i",
);
const COMMENT_OR_COPY = new RegExp(
  `^\\s*(?:#(?!!|\\[|include)|//(?!go:embed)|/?\\*\\s|(?:COPY|ADD)\\s)|^[^|;&$]*\\b${oneOf(COPY_COMMANDS)}\\s`,
);
const FOLDER_PATH = /(?<![\w./*${}:-])[\w.*${}-]{0,80}(?:\/[\w.*${}-]{0,80}){1,12}(?![\w./*${}-])/g;
const FOLDER_WORD = /["']([\w-]{3,40})["'](?!\s*:)|[:=] +([\w-]{3,40})$/g;
const ABOUT_PATHS = /join\(|Join\(|[pP]ath|PATH|[dD]ir|DIR|[fF]older|glob|walk|Loader|["'] \/ | \/ ["']/;
/** A file's extension, or the end of the name of a folder of prompts. */
const WORTH_A_LOOK = new RegExp(
  `\\.(?:${TEXT_EXTENSIONS}|[cm]?[jt]sx?)\\b|(?:rompt|ersona|emplate|nstruction)s?(?:["'/)]|$)|/\\*`,
  "gm",
);
/** A baseline, a report or a configuration names dead prompts precisely because they are dead. */
const ABOUT_FINDINGS = /"(?:fingerprint|unreferenced-prompt)"/;
const LONGEST_TEXT = 400_000;

export function isInertFile(path: string): boolean {
  return INERT_FILE.test(nameOf(path));
}

export function isOutsideFile(path: string): boolean {
  return OUTSIDE_FILE.test(path) && !isInertFile(path) && !isTranslation(path);
}

/** The strings of a manifest that make something run or load, one a line. */
function manifestUses(manifest: Record<string, unknown>): string[] {
  const listings =
    /^(?:files|exports|imports|workspaces|directories|typesVersions|types|typings|repository|description|sideEffects|promptwire)$|ependencies$/;
  const used = Object.entries(manifest).filter(([key]) => !listings.test(key));
  const exported = stringsIn(asObject(manifest).exports).filter((target) => !target.includes("*"));
  return [...stringsIn(used.map(([, value]) => value)).flatMap((text) => text.split(/&&|;/)), ...exported];
}

function pathsIn(line: string): string[] {
  if (line.length > 2000 || COMMENT_OR_COPY.test(line)) return [];
  const paths = Array.from(filesNamedIn(line), (it) => it.path.replace(/^@\{?(?![\w-]*\})/, ""));
  if (line.includes("/"))
    for (const [path] of line.matchAll(FOLDER_PATH)) if (!/\.\w+$/.test(path) && /\w/.test(path)) paths.push(path);
  if (ABOUT_PATHS.test(line)) {
    // A folder's name beside a file's name is part of that file's path.
    const namesFile = paths.some((path) => /^[\w-]+\.\w+$/.test(path));
    if (!namesFile) for (const [, quoted, bare] of line.matchAll(FOLDER_WORD)) paths.push(`./${quoted ?? bare}`);
  }
  return paths;
}

/** The paths in a file that is not JavaScript, found by text search. Comments and copy steps do not count. */
export function mentionsIn(codebase: Codebase, path: string): Mention[] {
  return codebase.remember("mentions", path, () => {
    const text = codebase.textOf(path);
    if (text.length > LONGEST_TEXT || (nameOf(path) !== "package.json" && ABOUT_FINDINGS.test(text))) return [];
    const manifest = nameOf(path) === "package.json" ? codebase.manifests.packageOf(path)?.manifest : undefined;
    const searched = manifest ? manifestUses(manifest).join("\n") : text;
    const found = new Map<string, number>();
    let done = 0;
    for (const { index } of searched.matchAll(WORTH_A_LOOK)) {
      if (index < done) continue;
      const start = searched.lastIndexOf("\n", index) + 1;
      done = searched.indexOf("\n", index) + 1 || searched.length;
      for (const named of pathsIn(searched.slice(start, done).trimEnd())) {
        if (!found.has(named)) found.set(named, manifest ? text.indexOf(named) : start);
      }
    }
    return Array.from(found, ([named, offset]) => ({ path: named, line: lineAt(text, offset) }));
  });
}
