import { OBJECT_SCHEMAS, SAME_SCHEMA, SCHEMA_NOTES } from "../../knowledge/tool-shapes.js";
import type { Dispatch } from "./dispatch.js";
import { ANY_KEY, beside, entryOf, isA, lastName, type Place } from "./graph.js";
import { jsonRootOf } from "./json-graph.js";
import { originsOf, type Part } from "./tools.js";
import type { Origin } from "./walk.js";

/** A search also goes through the calls of some libraries, and then finds both the call and what it is given. */
function schemasAt(dispatch: Dispatch, schema: Part): Origin[] {
  const origins = originsOf(dispatch, schema);
  const made = origins.filter(({ at }) => isA(at, "call") && OBJECT_SCHEMAS.includes(lastName(at.node.spelling)));
  const isGiven = ({ at }: Origin): boolean =>
    made.some((call) => call.at.graph === at.graph && isA(call.at, "call") && call.at.node.args.includes(at.ref));
  const isConversion = ({ at }: Origin): boolean => isA(at, "call") && /^(?:Object|JSON)\./.test(at.node.spelling);
  return origins.filter((origin) => !isGiven(origin) && !isConversion(origin));
}

/** The fields of a schema and their own schemas, whichever library it is written with. Undefined if it may have others. */
export function fieldsOfSchema(
  dispatch: Dispatch,
  schema: Part,
  isShape = false,
  depth = 0,
): [string, Place][] | undefined {
  if (depth > 6) return undefined;
  const origins = schemasAt(dispatch, schema);
  const inner = (at: Place, shape: boolean, keys: string[] = []): ReturnType<typeof fieldsOfSchema> =>
    fieldsOfSchema(dispatch, [at, keys], shape, depth + 1);
  // Several schemas are those of several tools.
  if (origins.length > 2) return undefined;
  const lists = origins.map((origin): ReturnType<typeof fieldsOfSchema> => {
    const { at, is } = origin;
    if (origin.is === "file") {
      const root = jsonRootOf(dispatch.program, origin.name);
      return root && inner(root, isShape, [...origin.keys]);
    }
    if (is === "value" && isA(at, "object")) {
      const { fields, spreads } = at.node;
      if (!isShape && entryOf(fields, "properties") !== undefined)
        return entryOf(fields, "additionalProperties") ? undefined : inner(at, true, ["properties"]);
      if (
        entryOf(fields, ANY_KEY) !== undefined ||
        (!isShape && (fields.length === 0 || entryOf(fields, "type") !== undefined))
      )
        return undefined;
      const more = spreads.map((ref) => inner(beside(at, ref), true));
      return more.includes(undefined)
        ? undefined
        : [...fields.map(([name, ref]): [string, Place] => [name, beside(at, ref)]), ...more.flatMap((it) => it!)];
    }
    if (is !== "result" || !isA(at, "call")) return undefined;
    const [name, first, receiver] = [
      lastName(at.node.spelling),
      beside(at, at.node.args[0]),
      beside(at, at.node.receiver),
    ];
    if (OBJECT_SCHEMAS.includes(name)) return inner(first, true);
    if (name === "extend") return [inner(receiver, false), inner(first, true)].reduce((a, b) => a && b && [...a, ...b]);
    return SAME_SCHEMA.includes(name) ? inner(/schema$/i.test(name) ? first : receiver, false) : undefined;
  });
  const known = lists.filter((list) => list !== undefined);
  return known.length === 0 || known.length < lists.length ? undefined : known.flat();
}

/** The descriptions inside a parameter's schema, at any depth. */
export function notesIn(schema: Place, seen = new Set<number>()): Place[] {
  const { node, ref } = schema;
  if (seen.has(ref)) return [];
  seen.add(ref);
  const deeper = (refs: (number | undefined)[]): Place[] => refs.flatMap((it) => notesIn(beside(schema, it), seen));
  if (node.is === "object")
    return node.fields.flatMap(([key, value]) =>
      key === "description" && !["object", "call"].includes(beside(schema, value).node.is)
        ? [beside(schema, value)]
        : deeper([value]),
    );
  if (node.is !== "call") return node.is === "list" || node.is === "any" ? deeper(node.of) : [];
  const first = beside(schema, node.args[0]);
  return SCHEMA_NOTES.includes(lastName(node.spelling)) && !isA(first, "object")
    ? [first, ...deeper([node.receiver])]
    : deeper([node.receiver, ...node.args]);
}
