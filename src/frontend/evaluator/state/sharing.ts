import { ts, type TS } from "../../compiler.js";
import { contains, dottedName, isWrapper, someNode } from "../../syntax.js";
import { forgetChangingFields } from "../core/classes.js";
import { field } from "../values/runtime-fields.js";
import { labelOf } from "../values/text.js";
import { contentsOf, type Fields, isNullish, type Runtime, runtime, type Value } from "../values/values.js";
import { containersIn, isWritten, mayBeChanged } from "./aliases.js";
import { MUTATORS } from "./changes.js";
import { allowForAssignments, letEscape } from "./effects.js";
import type { Machine } from "./machine.js";
import { importedUsesOf, isExported, ownUsesOf, usesOf, usesOfMember } from "./uses.js";

/** `as const` and `Object.freeze` say that a value is not there to be set. */
function isDeclaredFixed(initializer: TS.Expression): boolean {
  if (ts.isAsExpression(initializer) && ts.isConstTypeReference(initializer.type)) return true;
  if (isWrapper(initializer)) return isDeclaredFixed(initializer.expression);
  return ts.isCallExpression(initializer) && dottedName(initializer.expression) === "Object.freeze";
}

/** A record of records is more likely a table than settings. */
function isTable({ fields }: Fields): boolean {
  return fields.size > 1 && [...fields.values()].every(({ kind }) => kind === "object");
}

/** Takes switches and empty lists from `state`, down to `depth` levels of objects. */
function openSettings(m: Machine, settings: Fields, state: Runtime, depth: number): void {
  for (const [key, value] of settings.fields) {
    const isSwitch = isNullish(value) || (value.kind === "constant" && typeof value.value === "boolean");
    if (isSwitch || (value.kind === "list" && value.items.length === 0)) settings.fields.set(key, field(m, state, key));
    else if (value.kind === "object" && depth > 1 && (m.isWary || !isTable(settings)))
      openSettings(m, value, runtime({ op: "field", of: state.term, name: key }), depth - 1);
  }
}

/** Leaves to run time what other code is likely to set in an object that outlives the root's call. */
export function allowForSharing(m: Machine, shared: Fields, variable: TS.VariableDeclaration, state: Runtime): void {
  const name = labelOf(state);
  const isHandedOut = (use: TS.Node): boolean =>
    ts.isCallExpression(use.parent) || ts.isArrowFunction(use.parent) || ts.isReturnStatement(use.parent);
  // Capitals suggest a constant, which is good enough for the likely route.
  const looksFixed = isDeclaredFixed(variable.initializer!) || (!m.isWary && name === name.toUpperCase());
  if (!looksFixed && (isExported(variable, name) || (!m.isWary && ownUsesOf(variable, name).some(isHandedOut))))
    openSettings(m, shared, state, 3);
  for (const value of shared.fields.values())
    if (value.kind === "function") allowForAssignments(m, value.scope, value.node);
  forgetChangingFields(m, shared, state);
}

function writesToThis(code: TS.Node): boolean {
  return someNode(code, (node) => node.kind === ts.SyntaxKind.ThisKeyword && changesOwner(node));
}

function changesOwner({ parent }: TS.Node): boolean {
  if (!ts.isPropertyAccessExpression(parent) && !ts.isElementAccessExpression(parent)) return false;
  const isMutator = ts.isPropertyAccessExpression(parent) && MUTATORS.has(parent.name.text);
  return isMutator || isWritten(parent) || changesOwner(parent);
}

/** Whether a proof can rely on a value that outlives the root's call, given all the expressions that give it. */
function staysAsMade(m: Machine, value: Value, uses: readonly TS.Expression[] | undefined): boolean {
  const containers = [...containersIn([value])];
  const methods = containers.flatMap(contentsOf).filter((inner) => inner.kind === "function");
  if (methods.some(({ node }) => writesToThis(node))) return false;
  if (containers.length > 0 && (!uses || mayBeChanged(m, value, uses))) return false;
  for (const container of containers) m.shared.add(container);
  // A closure keeps the variables of the call that made it, and earlier calls may have changed them.
  const closures = value.kind === "function" ? [value] : methods;
  letEscape(m, closures);
  for (const { scope, node } of closures) allowForAssignments(m, scope, node);
  return true;
}

/** The same for a variable. `filling` is the statements that were run to make its value. */
export function isSteadyVariable(
  m: Machine,
  declaration: TS.Node,
  name: string,
  value: Value,
  filling: readonly TS.Node[],
): boolean {
  const { initializer } = declaration as TS.VariableDeclaration;
  const isFixed =
    containersIn([value]).size === 0 || (initializer && ts.isAsExpression(initializer) && isDeclaredFixed(initializer));
  const uses = isFixed ? [] : usesOf(m, declaration, name);
  return staysAsMade(
    m,
    value,
    uses?.filter((use) => !filling.some((statement) => contains(statement, use))),
  );
}

/** The same for a property of a class, which `Object.assign(this, options)` or `this[key] = value` can also set. */
export function isSteadyProperty(m: Machine, member: TS.PropertyDeclaration, name: string, value: Value): boolean {
  const isOpened = (node: TS.Node): boolean => {
    if (node.kind !== ts.SyntaxKind.ThisKeyword) return false;
    const { parent } = ts.findAncestor(node, (at) => !isWrapper(at.parent))!;
    return ts.isElementAccessExpression(parent)
      ? isWritten(parent)
      : ts.isCallExpression(parent) && parent.arguments.some((it) => contains(it, node));
  };
  if (!ts.isPrivateIdentifier(member.name) && someNode(member.parent, isOpened)) return false;
  const uses = usesOfMember(m, member, name);
  return !uses.some(isWritten) && staysAsMade(m, value, uses);
}

/** The same for `export default value`. */
export function isSteadyExport(m: Machine, declaration: TS.Node, value: Value): boolean {
  return staysAsMade(
    m,
    value,
    containersIn([value]).size === 0 ? [] : importedUsesOf(m, declaration.getSourceFile(), "default"),
  );
}
