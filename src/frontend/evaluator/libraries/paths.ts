import { posix } from "node:path";
import { unescape } from "node:querystring";
import { FILE_READERS } from "../../../knowledge/file-reads.js";
import { PATH_MODULES } from "../../../knowledge/path-modules.js";
import { oneOf } from "../../../knowledge/words.js";
import { ALWAYS } from "../../../logic/diagram.js";
import { ts, type TS } from "../../compiler.js";
import { choose, distribute, either } from "../values/choices.js";
import type { CallSite } from "../core/calls.js";
import { promptFile } from "../core/imports.js";
import type { Machine } from "../state/machine.js";
import { recordRow } from "../core/tests.js";
import { FlatText, HOLE } from "../values/flat-text.js";
import { describe, stringOf } from "../values/text.js";
import { constant, optionsOf, type Runtime, text, type Value } from "../values/values.js";

/** Stands for the analysed root in absolute paths. */
export const ROOT = "/‹root›";
const PATH_SIZE_LIMIT = 64;
const FORK_LIMIT = 6;
const PATH_FUNCTION = new RegExp(`^${oneOf(PATH_MODULES)}\\.(\\w+)$`);
const READERS = new Set(FILE_READERS.map(({ module, name }) => `${module}.${name}`));

/** `__dirname`, `import.meta.url` and their like. */
export function moduleLocation(node: TS.Identifier | TS.PropertyAccessExpression): Value | undefined {
  const name = ts.isIdentifier(node)
    ? /^__(\w+)/.exec(node.text)?.[1]
    : ts.isMetaProperty(node.expression) && node.name.text;
  if (!name) return undefined;
  const path = `${ROOT}/${node.getSourceFile().fileName}`;
  if (name === "dirname" || name === "dir") return constant(posix.dirname(path));
  return name === "url" || name === "filename" || name === "path" ? constant(path) : undefined;
}

export function isInRepository(path: string): boolean {
  return path.startsWith(`${ROOT}/`);
}

function joined(parts: Value[]): Value {
  const known = parts.map(stringOf);
  if (known.every((part) => part !== undefined)) return constant(posix.join(...known));
  return text(parts.flatMap((part, index) => (index === 0 ? [part] : [constant("/"), part])));
}

/** `resolve` starts again at each absolute part. */
function resolved(parts: Value[]): Value {
  const start = parts.findLastIndex((part) => describe(part).startsWith("/"));
  return joined(parts.slice(Math.max(start, 0)));
}

function forEachPath(m: Machine, parts: Value[], operate: (parts: Value[]) => Value): Value {
  const fork = parts.findIndex(({ kind }) => kind === "choice");
  if (fork === -1 || parts.length >= FORK_LIMIT) return operate(parts);
  return distribute(m, parts[fork]!, (option) => forEachPath(m, parts.with(fork, option), operate));
}

export function callPathFunction(m: Machine, external: string, { node, args }: CallSite): Value | undefined {
  const name = PATH_FUNCTION.exec(external)?.[1];
  if (name === "join" || name === "normalize") return forEachPath(m, args, joined);
  if (name === "resolve") return forEachPath(m, args, resolved);
  if (name !== "dirname" && name !== "basename" && name !== "extname") return undefined;
  return forEachPath(m, args, (parts) => {
    const [path, ending] = parts.map(stringOf);
    const isKnown = path !== undefined && (parts.length === 1 || ending !== undefined);
    return isKnown ? constant(posix[name](path, ending)) : m.unknown(node, parts, { type: "string" });
  });
}

/** `new URL(relative, base)` for a place in the repository, as the path that it stands for. */
export function fileUrl(m: Machine, { node, args }: CallSite): Value | undefined {
  if (args.length !== 2) return undefined;
  return forEachPath(m, args, ([relative, base]) => {
    const [known, from] = [stringOf(relative!), stringOf(base!)];
    if (!from?.startsWith(ROOT)) return m.unknown(node);
    const folder = from.slice(0, from.lastIndexOf("/") + 1);
    if (known === undefined) return text([constant(folder), relative!]);
    if (/^(?:\/|\w+:)/.test(known)) return m.unknown(node);
    const path = unescape(known.replace(/[?#].*/, "")).replace(/(?<=^|\/)\.\.?$/, "$&/");
    return constant(posix.join(folder, path));
  });
}

/** The prompt file that a path names. The working folder is taken to be the root or a folder above the reading module. */
function fileAt(m: Machine, path: Value, node: TS.Node): Value | undefined {
  const spelled = path.kind === "text" || path.kind === "constant" ? describe(path) : "";
  const known = posix.normalize(spelled.replace(/^‹process\.cwd\(\)›\//, ""));
  if (isInRepository(known)) return promptFile(m, known.slice(ROOT.length + 1));
  if (known.includes("‹") || posix.isAbsolute(known)) return undefined;
  for (let folder = node.getSourceFile().fileName; folder !== ".";) {
    folder = posix.dirname(folder);
    const found = promptFile(m, posix.join(folder, known));
    if (found) return found;
  }
  return undefined;
}

export interface FileFinder {
  /** The one prompt file that a module loads whose path has this ending. */
  loadedFile?(reader: string, ending: string): string | undefined;
}

/** A file of a known name in an unknown folder. It may be the one that the module is known to load, or a user's own. */
function likelyFile(m: Machine, path: Value, node: TS.Node): Value | undefined {
  const [, ...known] = new FlatText(path).characters.split(HOLE);
  const ending = known.at(-1);
  if (!ending?.startsWith("/") || m.isWary) return undefined;
  const file = (m.workspace as FileFinder).loadedFile?.(node.getSourceFile().fileName, ending);
  const content = file === undefined ? undefined : promptFile(m, file);
  return content && either(m, m.maybe(`isBundled(${posix.basename(ending)})`), content, unreadFile(m, path, node));
}

/** A path with a choice inside it, as a choice of paths. Each keeps the arm that chose its name. */
function pathsOf(m: Machine, path: Value): Value {
  if (path.kind !== "text" || path.size > PATH_SIZE_LIMIT) return path;
  const parts = path.parts.map((part) => pathsOf(m, part));
  const fork = parts.findIndex(({ kind }) => kind === "choice");
  return fork === -1
    ? text(parts)
    : distribute(m, parts[fork]!, (option) => pathsOf(m, text(parts.with(fork, option))));
}

/** The text of a file that is not a prompt as a whole, and the file's path if that is known. */
export type UnreadFile = Runtime & { unreadPath?: string };

function unreadFile(m: Machine, path: Value, node: TS.Node): UnreadFile {
  const known = stringOf(path);
  const unreadPath = known !== undefined && isInRepository(known) ? known.slice(ROOT.length + 1) : undefined;
  return { ...m.unknown(node, [], { type: "string" }), unreadPath };
}

export function readsFile(external: string): boolean {
  return READERS.has(external);
}

/** The text of the prompt file that a path names. A choice of file names is a choice of prompts. */
export function readPrompt(m: Machine, path: Value, node: TS.Node): Value {
  const options = optionsOf(path).flatMap((outer) =>
    optionsOf(pathsOf(m, outer.value)).map(({ when, value, arm = outer.arm }) => {
      const holds = m.logic.and(outer.when, when);
      const content = fileAt(m, value, node);
      if (!content) m.under(holds, () => m.mayThrow());
      if (!content || arm?.frame.role !== "helper") {
        if (content) arm?.test?.gives.push(content);
        return { when: holds, value: content ?? likelyFile(m, value, node) ?? unreadFile(m, value, node), arm };
      }
      m.trace.stages.push(arm);
      const row = recordRow(m, { node, row: arm.test?.node ?? arm.node, open: ALWAYS, value: content }, () => holds);
      row.arm.test!.isLookup = true;
      return { when: holds, value: content, arm: row.arm };
    }),
  );
  return choose(m, options);
}
