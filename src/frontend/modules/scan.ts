import { mayHoldPrompts } from "../discovery/prompt-signs.js";
import { flowHints } from "../flow/hints.js";
import { TEXT_EXTENSIONS } from "./file-roles.js";

/** What a source file's text shows without parsing. It errs towards too many references. */
export interface Scan {
  /** The specifiers of its imports, other than those of types. */
  specifiers: string[];
  /** The other paths of text files and scripts that it spells. */
  mentions: string[];
  /** The words of the strings that it builds paths from. */
  pathWords: string[];
  /** The text files that it names in comments. */
  commented: string[];
  flags: number;
  hints: number;
  /** Why it cannot be parsed, if the text alone shows that. */
  obstacle?: { line: number; reason: string };
}

export const Flag = {
  prompts: 1,
  /** It builds a path from its own location. */
  anchored: 2,
  /** It loads modules by a computed name or a pattern. */
  computedImport: 4,
  /** It has a shebang or reads its command line. */
  program: 8,
  defaultExport: 16,
  suppressions: 32,
  reads: 64,
  /** It is unreadable, or has what may be conflict markers. */
  suspect: 128,
} as const;

const MAX_SOURCE_LENGTH = 2 * 1024 * 1024;
const LINE_COMMENTS = /^[ \t]*(?:\/\/.*|\/\*[^]{0,8000}?\*\/)/gm;
const SPECIFIER = /\b(?:from|import|require)\s*(?:\(\s*(?:\/\*[^*]*\*\/\s*)?)?["'`]([^"'`\n]{1,300})["'`]/g;
const TYPE_IMPORT = /\b(?:import|export)\s+type\s+(?:\{[^{}]*\}|\w+|\*(?:\s+as\s+\w+)?)\s*from\s*["'][^"'\n]*["']/g;
const EXTENSION = new RegExp(`\\.(?:${TEXT_EXTENSIONS}|[cm]?[jt]s|[jt]sx)(?![\\w(-]|\\.\\w)`, "g");
const TEXT_EXTENSION = new RegExp(`\\.(?:${TEXT_EXTENSIONS})\\b`);
const NOT_IN_PATH = /[\s"'`()<>[\]=,;:|&\\]/;
const PATH_BUILDER =
  /(?:join|joinPath|resolve|URL|[gG]lob(?:Sync)?|readdir(?:Sync)?|readDir|readFile(?:Sync)?|context|import|require|scan(?:Sync)?)\(|(?:Dir|DIR|dir|Path|PATH|Folder|FOLDER|Directory|DIRECTORY|Root|ROOT|cwd)(?:_?NAME|Name|s|S)? ?[=:] ?(?=["'`[])/g;
const PATH_STRING = /["'`]([^\s"'`]{2,200})["'`]/g;
const ANCHOR = /import\.meta\.(?:url|dir|path|file|resolve|glob)|__dirname|__filename|require\.(?:resolve|context)/;
const PROGRAM = /import\.meta\.main|require\.main ?==|\n(?:void |await )?main\(\)|\nconst .*process\.argv\.slice/;
const READS = /read(?:Text)?File|Bun\.file|[lL]oad\w*\(/;
const COMPUTED_IMPORT = /\b(?:import|require)\((?!\s*["'][^"'\n]*["']\s*[,)])|import\.meta\.glob|require\.context/;

/** Each path in a text that ends in the extension of a text file or script, with its offset. */
export function* filesNamedIn(text: string): Generator<{ path: string; offset: number }> {
  for (const match of text.matchAll(EXTENSION)) {
    let offset = match.index;
    while (offset > 0 && match.index - offset < 200 && !NOT_IN_PATH.test(text.charAt(offset - 1))) offset--;
    yield { path: text.slice(offset, match.index) + match[0], offset };
  }
}

export function specifiersIn(text: string): string[] {
  return Array.from(text.matchAll(SPECIFIER), ([, specifier = ""]) => specifier);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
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

/** A slice keeps its whole file in memory, so results are copied. */
function detached(strings: Iterable<string>): string[] {
  const unique = [...new Set(strings)];
  return unique.length === 0 ? unique : (JSON.parse(JSON.stringify(unique)) as string[]);
}

export function scanSource(path: string, text: string): Scan {
  const code = text.replace(LINE_COMMENTS, "");
  const specifiers: string[] = [];
  const rest = code.replace(TYPE_IMPORT, "").replace(SPECIFIER, (whole, specifier: string) => {
    if (specifier.includes("${")) return whole;
    specifiers.push(specifier);
    return "";
  });
  const mentions = Array.from(filesNamedIn(rest), (mention) => mention.path);
  const named = code.length < text.length && TEXT_EXTENSION.test(text) ? [...filesNamedIn(text)] : [];
  const obstacle = obstacleIn(text);
  const flags =
    (!obstacle && mayHoldPrompts(path, code) ? Flag.prompts : 0) |
    (ANCHOR.test(rest) ? Flag.anchored : 0) |
    (COMPUTED_IMPORT.test(code) ? Flag.computedImport : 0) |
    (text.startsWith("#!") || PROGRAM.test(code) ? Flag.program : 0) |
    (READS.test(code) ? Flag.reads : 0) |
    (obstacle || text.includes("<<<<<<< ") ? Flag.suspect : 0) |
    (/export default|\bas default\b|module\.exports ?=/.test(code) ? Flag.defaultExport : 0) |
    (text.includes("promptwire-ignore") ? Flag.suppressions : 0);
  return {
    specifiers: detached(specifiers),
    mentions: detached(mentions),
    pathWords: detached(pathWordsIn(rest)),
    commented: detached(
      named.map((mention) => mention.path).filter((name) => TEXT_EXTENSION.test(name) && !code.includes(name)),
    ),
    flags,
    hints: obstacle ? 0 : flowHints(text),
    ...(obstacle && { obstacle }),
  };
}
