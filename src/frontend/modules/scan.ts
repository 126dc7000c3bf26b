import { FILE_READER_NAMES } from "../../knowledge/file-reads.js";
import { ROUTE_EXPORTS } from "../../knowledge/layout.js";
import { FOLDER_NAME_ENDINGS, JOINING_CALLS, LISTING_CALLS } from "../../knowledge/path-calls.js";
import { oneOf } from "../../knowledge/words.js";
import { codeOf } from "./comments.js";
import { isInRouteFolder, TEXT_EXTENSIONS } from "./file-roles.js";
import { lineAt } from "./lines.js";

export { lineAt };

/** What a source file's text shows without parsing. It errs towards too many references. */
export interface Scan {
  /** The specifiers of its imports, other than those of types. */
  specifiers: string[];
  /** The other paths of text files and scripts that it spells. */
  mentions: string[];
  /** The words of the strings that it builds paths from. */
  pathWords: string[];

  length: number;
  flags: number;
  /** Why it cannot be parsed, if the text alone shows that. */
  obstacle?: { line: number; reason: string };
}

export const Flag = {
  /** It builds a path from its own location. */
  anchored: 2,
  /** It loads modules by a computed name or a pattern. */
  computedImport: 4,
  shebang: 8,
  suppressions: 16,
  reads: 32,
  /** It is unreadable, or has what may be conflict markers. */
  suspect: 64,
  /** It exports the request handlers of a web framework's route. */
  handlers: 128,
  /** It asks whether it is the script that was run. */
  mainGuard: 256,
} as const;

const MAX_SOURCE_LENGTH = 2 * 1024 * 1024;
const LINE_COMMENTS = /\n[ \t]*\/(?:\/.*|\*[^]{0,8000}?\*\/)/g;
/** Matches the start of every import. The group is its specifier, if that is a fixed string. */
const IMPORT =
  /(?:from|import|require)\s*(?:\(\s*(?:\/\*[^*]*\*\/\s*)?)?["'`]([^"'`\n]{1,300})["'`](?!\s*\+)|(?:import|require)\(/g;
const TYPE_IMPORT = /^(?:import|export)\s+type\s+(?:\{[^{}]*\}|\w+|\*(?:\s+as\s+\w+)?)\s*$/;
const EXTENSION = new RegExp(`\\.(?:${TEXT_EXTENSIONS}|[cm]?[jt]s|[jt]sx)(?![\\w(-]|\\.\\w)`, "g");
const IN_PATH = Array.from({ length: 128 }, (_, code) => /[^\s"'`()<>[\]=,;:|&\\]/.test(String.fromCharCode(code)));
const MODULE_PATH = /["'](?:\.\.?|src)\/[\w./-]{0,200}?(?<=\/)[\w-]+["']/g;
const FILE_API = /(?:^|[:/])(?:path|pathe|fs|url|vscode)\b|glob/;
const PATH_BUILDER = new RegExp(
  `${oneOf([...JOINING_CALLS, ...LISTING_CALLS, ...FILE_READER_NAMES, "URL", "context", "import", "require"])}\\(|` +
    `${oneOf(FOLDER_NAME_ENDINGS)}(?:_?NAME|Name|s|S)? ?[=:] ?(?=["'\`[])`,
  "g",
);
const PATH_STRING = /["'`]([^\s"'`]{2,200})["'`]/g;
const ANCHOR = /import\.meta\.(?:url|dir|path|file|resolve|glob)|__dirname|__filename|require\.(?:resolve|context)/;
const HANDLER = new RegExp(`\\nexport (?:(?:async )?function|const) ${oneOf(ROUTE_EXPORTS)}\\b`);
const MAIN_GUARD = /import\.meta\.main|require\.main ?==|process\.argv\[1\]\)? ?==|== ?[^\n]{0,40}process\.argv\[1\]/;
const READS = new RegExp(`${oneOf([...FILE_READER_NAMES, "Bun.file"])}|[lL]oad\\w*\\(`);

/** Each path in a text that ends in the extension of a text file or script, with its offset. */
export function filesNamedIn(text: string, skippedEnds?: ReadonlySet<number>): { path: string; offset: number }[] {
  const found: { path: string; offset: number }[] = [];
  EXTENSION.lastIndex = 0;
  for (let match = EXTENSION.exec(text); match; match = EXTENSION.exec(text)) {
    if (skippedEnds?.has(EXTENSION.lastIndex)) continue;
    let offset = match.index;
    while (offset > 0 && match.index - offset < 200 && IN_PATH[text.charCodeAt(offset - 1)] !== false) offset--;
    found.push({ path: text.slice(offset, EXTENSION.lastIndex), offset });
  }
  return found;
}

/** The specifiers that a text imports values from, where they end, and whether it also imports by a computed name. */
export function importsIn(code: string): { specifiers: string[]; ends: Set<number>; computed: boolean } {
  const found = { specifiers: [] as string[], ends: new Set<number>(), computed: false };
  IMPORT.lastIndex = 0;
  for (let match = IMPORT.exec(code); match; match = IMPORT.exec(code)) {
    const specifier = match[1];
    if (specifier === undefined || specifier.includes("${")) {
      found.computed ||= !match[0].startsWith("from");
      continue;
    }
    found.ends.add(IMPORT.lastIndex - 1);
    const before = code.slice(Math.max(0, match.index - 1000), match.index);
    const keyword = before.lastIndexOf("port type ");
    if (keyword < 2 || !TYPE_IMPORT.test(before.slice(keyword - 2))) found.specifiers.push(specifier);
  }
  return found;
}

function obstacleIn(text: string): Scan["obstacle"] {
  if (text.length > MAX_SOURCE_LENGTH) return { line: 1, reason: "the file is over 2 MB" };
  if (text.length > 20_000 && text.length / lineAt(text, text.length) > 500) {
    // One long prompt or table on a line is not minified code, which has statements all along the line.
    const statements = text.match(/[;}](?:var|let|const|function|return|if)\b/g)?.length ?? 0;
    if (statements > text.length / 2000) return { line: 1, reason: "the file is minified" };
  }
  return undefined;
}

function pathWordsIn(code: string): string[] {
  const words = new Set<string>();
  for (const { index } of code.matchAll(PATH_BUILDER)) {
    const statement = code.slice(index, index + 240).split(/;|\)\n/, 1)[0] ?? "";
    for (const [, literal = ""] of statement.matchAll(PATH_STRING)) {
      for (const word of literal.split(/[/{},]/)) if (/^[^$*]*[^$*.]$/.test(word)) words.add(word);
    }
  }
  return [...words];
}

/** Paths without an extension, as a bundler's configuration or a custom loader takes them. */
function modulePathsIn(code: string, importEnds: ReadonlySet<number>): string[] {
  const paths: string[] = [];
  MODULE_PATH.lastIndex = 0;
  for (let match = MODULE_PATH.exec(code); match; match = MODULE_PATH.exec(code)) {
    if (!importEnds.has(MODULE_PATH.lastIndex - 1)) paths.push(`${match[0].slice(1, -1)}.js`);
  }
  return paths;
}

/** A slice keeps its whole file in memory, so results are copied. */
function detached(strings: Iterable<string>): string[] {
  const unique = [...new Set(strings)];
  return unique.length === 0 ? unique : (JSON.parse(JSON.stringify(unique)) as string[]);
}

/** A rough cut, for searches that only order the work. */
export function withoutCommentLines(text: string): string {
  return `\n${text}`.replace(LINE_COMMENTS, "");
}

export function scanSource(path: string, text: string): Scan {
  const obstacle = obstacleIn(text);
  const code = obstacle ? text : codeOf(path, text);
  const { specifiers, ends, computed } = importsIn(code);
  const mentions = filesNamedIn(code, ends).map((mention) => mention.path);
  const knowsItself = code.includes("import.meta") || code.includes("__") || code.includes("require.");
  const isAnchored = knowsItself && ANCHOR.test(code);
  const isComputed = computed || (isAnchored && /import\.meta\.glob|require\.context/.test(code));
  const hasPaths =
    isAnchored ||
    isComputed ||
    mentions.length > 0 ||
    specifiers.some((it) => FILE_API.test(it)) ||
    /prompts["'`/]/.test(code);
  const flags =
    (isAnchored ? Flag.anchored : 0) |
    (isComputed ? Flag.computedImport : 0) |
    (knowsItself && MAIN_GUARD.test(code) ? Flag.mainGuard : 0) |
    (text.startsWith("#!") ? Flag.shebang : 0) |
    (isInRouteFolder(path) && HANDLER.test(code) ? Flag.handlers : 0) |
    (mentions.length > 0 && READS.test(code) ? Flag.reads : 0) |
    (obstacle || text.includes("<<<<<<< ") ? Flag.suspect : 0) |
    (text.includes("promptwire-ignore") ? Flag.suppressions : 0);
  return {
    specifiers: detached(specifiers),
    mentions: detached([...mentions, ...modulePathsIn(code, ends)]),
    pathWords: hasPaths && text.length <= MAX_SOURCE_LENGTH ? detached(pathWordsIn(code)) : [],
    length: text.length,
    flags,
    ...(obstacle && { obstacle }),
  };
}
