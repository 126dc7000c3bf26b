import { pathOf } from "../../../../logic/terms.js";
import { ts, type TS } from "../../../compiler.js";
import { isFunction, isReference, nameText, walkToMatches } from "../../../syntax.js";
import { callFunction } from "../../core/calls.js";
import { instanceOf } from "../../core/classes.js";
import { evaluate } from "../../core/expressions.js";
import { lookUpRow } from "../../core/members.js";
import { detached } from "../../core/variables.js";
import type { Machine } from "../../state/machine.js";
import { scopeAround } from "../../state/scope.js";
import { choose, either } from "../../values/choices.js";
import { stringOf } from "../../values/text.js";
import { object, optionsOf, promptsIn, type Runtime, text, type Value } from "../../values/values.js";

/** The class around a node, and the name of its field that a value was read from. */
function ownField(
  m: Machine,
  value: Value,
  node: TS.Node,
): { owner: TS.ClassLikeDeclaration; name: string } | undefined {
  const name =
    value.kind === "runtime" && !m.isWary ? /^this\.(#?\w+)$/.exec(pathOf(value.term) ?? "")?.[1] : undefined;
  const owner = name === undefined ? undefined : ts.findAncestor(node, ts.isClassLike);
  return owner && { owner, name: name! };
}

function usesOf(owner: TS.Node, name: string): TS.Node[] {
  const uses: TS.Node[] = [];
  walkToMatches(owner, new RegExp(`this\\.${name}\\b`, "g"), (node) => {
    const isOwn = ts.isPropertyAccessExpression(node) && node.expression.kind === ts.SyntaxKind.ThisKeyword;
    if (isOwn && node.name.text === name) uses.push(node);
  });
  return uses;
}

/** A field that the constructor sets to a prompt, as that prompt, or whatever else may be put there. */
export function withFirstValue(m: Machine, value: Value, node: TS.Node): Value {
  const field = ownField(m, value, node);
  const writes = (field ? usesOf(field.owner, field.name) : []).flatMap(({ parent, end }) =>
    ts.isBinaryExpression(parent) && parent.left.end === end && parent.operatorToken.getText() === "="
      ? [parent.right]
      : [],
  );
  const first = writes.find((write) => ts.findAncestor(write, isFunction)?.kind === ts.SyntaxKind.Constructor);
  const initial = first && detached(m, first, () => evaluate(m, scopeAround(m, first), first));
  if (!initial || promptsIn([initial]).length === 0) return value;
  return writes.length === 1 ? initial : either(m, m.maybe(`isReplaced(this.${field!.name})`), value, initial);
}

/** `this.templates.get(name)`, where another method fills the Map with prompts: what that method puts under the name. */
export function storedUnder(m: Machine, map: Runtime, key: Value, node: TS.Node): Value | undefined {
  const field = stringOf(key) === undefined ? undefined : ownField(m, map, node);
  if (!field) return undefined;
  const { owner, name } = field;
  const fillers = usesOf(owner, name).flatMap(({ parent }) => {
    const method = ts.findAncestor(parent, (at) => at.parent === owner);
    const isSet = ts.isPropertyAccessExpression(parent) && nameText(parent.name) === "set";
    return isSet && method && isFunction(method) && method.parameters.length === 0 ? [method] : [];
  });
  const [filler] = fillers;
  if (!filler || ts.findAncestor(node, (at) => at === filler)) return undefined;
  const scope = scopeAround(m, filler);
  const stored = detached(m, filler, () => {
    const table = object(m.frame, { isMap: true });
    const self = instanceOf(m, { kind: "class", node: owner, scope: scopeAround(m, owner) });
    self.fields.set(name, table);
    callFunction(m, { kind: "function", node: filler, scope, self }, [], node, true);
    return lookUpRow(m, table, key, node);
  });
  const prompts = optionsOf(stored).filter((option) => promptsIn([option.value]).length > 0);
  const isPrompt = m.logic.any(prompts.map(({ when }) => when));
  return prompts.length > 0
    ? choose(m, [...prompts, { when: m.logic.not(isPrompt), value: m.unknown(node) }])
    : undefined;
}

/** A template may spell a slot with a constant of the filler's module, which was not yet open when the text was made. */
export function withImportedSlots(m: Machine, value: Value): Value {
  if (value.kind === "text") {
    const parts = value.parts.map((part) => withImportedSlots(m, part));
    return parts.every((part, index) => part === value.parts[index]) ? value : text(parts, value);
  }
  if (value.kind !== "runtime" || !value.node || !isReference(value.node as TS.Expression)) return value;
  let { term } = value;
  while (term.op === "field") term = term.of;
  if (term.op !== "input" || !m.opened.has(term.origin?.split("#")[0] ?? "")) return value;
  const { node } = value;
  const known = detached(m, node, () => evaluate(m, scopeAround(m, node), node as TS.Expression));
  return stringOf(known) === undefined ? value : known;
}
