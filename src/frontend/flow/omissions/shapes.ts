import { CHAT_ROLES, MESSAGE_FIELDS, SYSTEM_FIELDS, USER_FIELDS } from "../../../knowledge/request-shapes.js";
import { ts, type TS } from "../../compiler.js";
import { nameText, unwrap, walk } from "../../syntax.js";

export const SYSTEM_KEYS = [...SYSTEM_FIELDS, "instructions"];
/** The fields that hold the rest of a request's text. Beside a model, `user` is the id of an account. */
export const TURN_KEYS = [...MESSAGE_FIELDS, ...USER_FIELDS.filter((name) => name !== "user")];

/** The value of the first of these fields that an object writes out. */
export function fieldOf(object: TS.ObjectLiteralExpression, keys: readonly string[]): TS.Expression | undefined {
  const field = object.properties.find(({ name }) => keys.includes(nameText(name) ?? ""));
  if (field && ts.isShorthandPropertyAssignment(field)) return field.name;
  return field && ts.isPropertyAssignment(field) ? unwrap(field.initializer) : undefined;
}

export function isSystemRole(node: TS.Node | undefined): boolean {
  return node !== undefined && ts.isStringLiteralLike(node) && CHAT_ROLES.get(node.text) === "system";
}

/** The text of a system message, or of a request's system field. */
export function systemTextOf(node: TS.Node): TS.Expression | undefined {
  if (!ts.isObjectLiteralExpression(node)) return undefined;
  return fieldOf(node, isSystemRole(fieldOf(node, ["role"])) ? ["content", "parts"] : SYSTEM_KEYS);
}

/** All the system text that is written in some code. */
export function systemTextsIn(code: readonly TS.Node[]): TS.Expression[] {
  const texts: TS.Expression[] = [];
  for (const root of code) walk(root, (node) => void texts.push(...[systemTextOf(node) ?? []].flat()));
  return texts;
}

/** Code without its layout, to tell whether two places say the same. */
export function spellingOf(node: TS.Node): string {
  return node.getText().replace(/\s+|,(?=\s*[}\])])/g, "");
}
