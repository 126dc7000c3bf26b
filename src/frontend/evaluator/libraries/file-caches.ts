import { isFileReader } from "../../../knowledge/file-reads.js";
import { ts, type TS } from "../../compiler.js";
import { hasModifier, isFunction, isUse, nameText, patternOfNames, walk, walkToMatches } from "../../syntax.js";
import { callMethod } from "../core/methods.js";
import type { Machine } from "../state/machine.js";
import { type Fields, object, type Value } from "../values/values.js";

const CACHE_METHODS = new Set(["get", "has", "set", "delete", "clear"]);

function readsFile(node: TS.Node): boolean {
  let reads = false;
  walk(node, (inner) => {
    const callee = ts.isCallExpression(inner) ? inner.expression : undefined;
    reads ||= !!callee && isFileReader(nameText(ts.isPropertyAccessExpression(callee) ? callee.name : callee) ?? "");
  });
  return reads;
}

/** Whether a module keeps this Map to itself, and only its readers of files add to it. */
function isFileCache({ parent: variable }: TS.Node): boolean {
  if (!ts.isVariableDeclaration(variable) || !ts.isIdentifier(variable.name)) return false;
  const statement = variable.parent.parent;
  if (!ts.isSourceFile(statement.parent) || hasModifier(statement, ts.SyntaxKind.ExportKeyword)) return false;
  const name = variable.name.text;
  const uses: TS.Node[] = [];
  walkToMatches(statement.parent, patternOfNames([name]), (node) => {
    if (ts.isIdentifier(node) && node.text === name && isUse(node)) uses.push(node.parent);
  });
  const methodOf = (use: TS.Node): string => (ts.isPropertyAccessExpression(use) ? use.name.text : "");
  const writers = uses.filter((use) => methodOf(use) === "set").map((use) => ts.findAncestor(use, isFunction));
  return (
    uses.every((use) => CACHE_METHODS.has(methodOf(use))) &&
    writers.length > 0 &&
    writers.every((writer) => writer && readsFile(writer))
  );
}

/** A cache of files gives what reading them again would, so to a loader's caller it is empty at each call. */
export function fileCache(m: Machine, node: TS.Node): Value | undefined {
  if (!isFileCache(node)) return undefined;
  const contents = new Map<unknown, Fields>();
  return m.unknown(node, [], {
    library: {
      method(_, name, site) {
        const { frame } = m;
        // The loader's own tests of the cache can go either way.
        if (frame.role === "root") return undefined;
        if (!contents.has(frame)) contents.set(frame, object(frame, { isMap: true }));
        return callMethod(m, contents.get(frame)!, name, site);
      },
    },
  });
}
