import { CONTRIBUTED_TOOLS, SCHEMA_FIELDS } from "../../knowledge/tool-shapes.js";
import type { SentRead } from "../../model/requests.js";
import { ts } from "../compiler.js";
import { asObject } from "../modules/json.js";
import { joinPath } from "../modules/paths.js";
import { beside, entryOf, isA, placesOf, type Graph, type Place } from "./graph.js";
import type { Program } from "./program.js";
import { graphOf } from "./read-module.js";
import type { SentText } from "./sources.js";
import { toolShaped, type ToolDeclaration } from "./tools.js";

const LONGEST_FILE = 1_000_000;

function readGraph(path: string, text: string): Graph | null {
  if (text.length > LONGEST_FILE) return null;
  try {
    JSON.parse(text);
    return graphOf(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
  } catch {
    // It is malformed or nested too deeply, which the reader of data files reports.
    return null;
  }
}

/** The value of a JSON file, as if it were written in a module. */
export function jsonRootOf({ codebase }: Program, path: string): Place | undefined {
  if (!path.endsWith(".json")) return undefined;
  const graph = codebase.once("json-graph", path, () =>
    codebase.remember("json-graph", path, () => readGraph(path, codebase.textOf(path))),
  );
  return graph ? beside({ graph }, graph.nodes.length - 1) : undefined;
}

function childrenOf(at: Place): [string, Place][] {
  const { node } = at;
  const entries = node.is === "object" ? node.fields : node.is === "list" ? [...node.of.entries()] : [];
  return entries.map(([key, ref]) => [String(key), beside(at, ref)]);
}

function keysTo(at: Place, start: number): string[] | undefined {
  if (isA(at, "text")) return at.node.start === start ? [] : undefined;
  if (isA(at, "object") && (start < at.node.start || start >= at.node.end)) return undefined;
  for (const [key, child] of childrenOf(at)) {
    const rest = keysTo(child, start);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** A text of a JSON file is known to the inventory by its keys. */
export function readOfJson(program: Program, { path, start }: SentText): SentRead | undefined {
  const root = jsonRootOf(program, path);
  const keys = root && keysTo(root, start);
  return keys && { file: path, places: [], keys, role: "tool" };
}

/** The tools in the JSON files that a module imports. */
export function toolsInJson(program: Program, graph: Graph): ToolDeclaration[] {
  const { codebase } = program;
  const specifiers = placesOf(graph, "import").map(({ node }) => node.specifier);
  return [...new Set(specifiers.filter((it) => it.endsWith(".json")))].flatMap((specifier) => {
    const path = codebase.resolve(graph.path, specifier);
    const mayHoldTools = path !== undefined && SCHEMA_FIELDS.some((key) => codebase.textOf(path).includes(`"${key}"`));
    const root = mayHoldTools ? jsonRootOf(program, path) : undefined;
    return (root ? placesOf(root.graph, "object") : []).flatMap((at) => toolShaped(at) ?? []);
  });
}

/** The tools that the manifests of editor extensions declare. */
export function contributedTools(program: Program): ToolDeclaration[] {
  const { list, name, description, schema } = CONTRIBUTED_TOOLS;
  const field = (at: Place, key: string): Place =>
    beside(at, isA(at, "object") ? entryOf(at.node.fields, key) : undefined);
  return [...program.codebase.manifests.packages.values()].flatMap(({ folder, manifest }) => {
    const isDeclared = list.reduce<unknown>((value, key) => asObject(value)[key], manifest) !== undefined;
    const root = isDeclared ? jsonRootOf(program, joinPath(folder, "package.json")) : undefined;
    return (root ? childrenOf(list.reduce(field, root)) : []).flatMap(([, at]): ToolDeclaration[] =>
      isA(at, "object")
        ? [{ at, name: [at, [name]], description: [at, [description]], schemas: [[at, [schema]]] }]
        : [],
    );
  });
}
