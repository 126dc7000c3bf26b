import { keyOf, pathOf } from "../../../logic/terms.js";
import type { Primitive, Term } from "../../../model/condition.js";
import { ts, type TS } from "../../compiler.js";
import type { Machine } from "../state/machine.js";
import { nameText } from "../../syntax.js";
import { constant, input, listOf, object, runtime, type Runtime, type Value } from "./values.js";
import { STRING_ENDINGS } from "../../../knowledge/input-names.js";
import { oneOf } from "../../../knowledge/words.js";

const STRING_NAME = new RegExp(`${oneOf(STRING_ENDINGS)}$`, "i");

export function fromJson(m: Machine, json: unknown): Value {
  if (Array.isArray(json))
    return listOf(
      m.frame,
      json.map((item) => fromJson(m, item)),
    );
  if (typeof json !== "object" || json === null) return constant(json as Primitive);
  const fields = new Map(Object.entries(json).map(([name, value]) => [name, fromJson(m, value)]));
  return object(m.frame, { fields });
}

/** The annotation without `| undefined`, and with the aliases and interfaces of its own file looked up. */
function shapeOf(annotation: TS.Node | undefined, depth = 0): TS.Node | undefined {
  if (!annotation || depth > 4) return undefined;
  if (ts.isUnionTypeNode(annotation))
    return shapeOf(annotation.types.find(ts.isArrayTypeNode) ?? annotation.types[0], depth + 1);
  if (ts.isTypeOperatorNode(annotation)) return shapeOf(annotation.type, depth + 1);
  if (!ts.isTypeReferenceNode(annotation) || annotation.typeArguments) return annotation;
  const name = nameText(annotation.typeName);
  for (const statement of annotation.getSourceFile().statements) {
    if (ts.isInterfaceDeclaration(statement) && statement.name.text === name) return statement;
    if (ts.isTypeAliasDeclaration(statement) && statement.name.text === name) return shapeOf(statement.type, depth + 1);
  }
  return annotation;
}

function annotationOfField(owner: Runtime, name: string): TS.TypeNode | undefined {
  const shape = shapeOf(owner.annotation);
  if (!shape || !(ts.isTypeLiteralNode(shape) || ts.isInterfaceDeclaration(shape))) return undefined;
  const member = shape.members.find((candidate) => nameText(candidate.name) === name);
  return member && ts.isPropertySignature(member) ? member.type : undefined;
}

/** `includes` means a substring only on a string: `tools.includes("read")` says nothing about "read_file". */
export function isSurelyString(value: Runtime): boolean {
  if (value.type) return value.type === "string";
  const shape = shapeOf(value.annotation);
  if (shape?.kind === ts.SyntaxKind.StringKeyword || (shape && ts.isLiteralTypeNode(shape))) return true;
  if (shape && (ts.isArrayTypeNode(shape) || (ts.isTypeReferenceNode(shape) && shape.typeArguments))) return false;
  const { term } = value;
  if (term.op === "field" && term.of.op === "method" && /^\d+$/.test(term.name)) return true;
  return STRING_NAME.test(pathOf(term) ?? value.label ?? "");
}

/** Notes an input, and gives the value that it was set to, if any. */
function settle(m: Machine, value: Runtime): Value {
  if (m.guide) return m.guide.given(m, value) ?? value;
  const path = pathOf(value.term);
  if (!path) return value;
  m.trace.inputs.set(path, path);
  if (value.external !== undefined && !/^process\.(?:env\.|platform)/.test(path)) m.trace.externals.add(path);
  return m.reach.given?.has(path) ? fromJson(m, m.reach.given.get(path)) : value;
}

export function readInput(m: Machine, name: string, traits?: Partial<Runtime>, origin?: string): Value {
  return settle(m, input(name, traits, origin));
}

/** A variable that other code can assign. `home` tells it from others of its name. */
export function readShared(m: Machine, name: string, home: string, traits?: Partial<Runtime>): Value {
  return readInput(m, name, traits, m.isWary ? `${home}@${m.doubts.versionOf(m)}` : home);
}

/** The same for every reading of a field, whatever has changed in between. */
function placeOf(term: Term): string {
  return term.op === "field" ? `${placeOf(term.of)}.${term.name}` : keyOf(term);
}

/** How often an object, or one that holds it, may have changed so far. */
function versionOf(m: Machine, term: Term): number {
  const own = m.versions.size > 0 ? (m.versions.get(placeOf(term)) ?? 0) : 0;
  return term.op === "field" ? own + versionOf(m, term.of) : own;
}

function fieldTerm(m: Machine, owner: Runtime, name: string): Term {
  const version = m.isWary && owner.type !== "string" ? m.doubts.versionOf(m, name) : versionOf(m, owner.term);
  return { op: "field", of: owner.term, name, ...(version && { version }) };
}

export function field(m: Machine, owner: Runtime, name: string): Value {
  const term = fieldTerm(m, owner, name);
  const stored = m.stores.size > 0 ? m.stores.get(keyOf(term)) : undefined;
  if (stored) return stored;
  if (name === "length" || name === "size") return runtime(term, { type: "count" });
  const external = owner.external && `${owner.external}.${name}`;
  return settle(m, runtime(term, { annotation: annotationOfField(owner, name), external }));
}

export function storeField(m: Machine, owner: Runtime, name: string, value: Value): void {
  // Any other run-time object may be the same one.
  if (m.isWary) m.doubts.noteChange(m, name);
  else m.stores.set(keyOf(fieldTerm(m, owner, name)), value);
}

/** After this, a field of the object is not taken to have the value that it had before. */
export function forgetFields(m: Machine, owner: Runtime): void {
  if (owner.type === "string" || m.guide) return;
  if (m.isWary) return m.doubts.noteChange(m);
  const place = placeOf(owner.term);
  m.versions.set(place, (m.versions.get(place) ?? 0) + 1);
}

/** Whether a collection may no longer hold what its term stood for when it was read. */
export function isChanged(m: Machine, value: Runtime): boolean {
  const { term } = value;
  if (m.isWary) return !isSurelyString(value) && m.doubts.versionOf(m) !== 0;
  return !isSurelyString(value) && versionOf(m, term) !== (term.op === "field" ? (term.version ?? 0) : 0);
}
