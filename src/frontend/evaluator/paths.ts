import { posix } from "node:path";
import { ts, type TS } from "../compiler.js";
import { distribute } from "./choices.js";
import { promptFile } from "./imports.js";
import type { Machine } from "./machine.js";
import { scalarOf, stringOf } from "./text.js";
import { constant, text, type Value } from "./values.js";

/** Stands for the analysed root in absolute paths. */
const ROOT = "/‹root›";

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

export function joinPath(m: Machine, parts: Value[]): Value {
  const fork = parts.findIndex(({ kind }) => kind === "choice");
  if (fork !== -1 && parts.length < 6)
    return distribute(m, parts[fork]!, (option) => joinPath(m, parts.with(fork, option)));
  const known = parts.map(stringOf);
  if (known.every((part) => part !== undefined)) return constant(posix.join(...known));
  return text(parts.flatMap((part, index) => (index === 0 ? [part] : [constant("/"), part])));
}

export function parentFolder(path: Value | undefined): Value | undefined {
  const known = path && stringOf(path);
  return known === undefined ? undefined : constant(posix.dirname(known));
}

/** The text of the prompt file that a path names. */
export function readPrompt(m: Machine, path: Value, node: TS.Node): Value {
  return distribute(m, path, (option) => {
    if (option.kind === "text" && option.parts.some(({ kind }) => kind === "choice")) {
      const scalar = scalarOf(m, option);
      if (scalar.kind === "choice") return readPrompt(m, scalar, node);
    }
    const known = stringOf(option);
    const relative = known === undefined ? undefined : posix.normalize(known).replace(`${ROOT}/`, "");
    return (relative !== undefined && promptFile(m, relative)) || m.unknown(node, [], { type: "string" });
  });
}
