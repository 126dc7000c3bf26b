import { ts, type TS } from "../../compiler.js";
import type { CallSite } from "../core/calls.js";
import type { Machine } from "../state/machine.js";
import { bindingOf, contains, hasModifier, isWrapperOrAwait, nameText } from "../../syntax.js";
import { labelOf } from "../values/text.js";
import { type Closure, optionsOf, promptOf, promptsIn, type Value } from "../values/values.js";

// Sizes of functions, in characters.
const SMALL = 500;
const LARGE = 2500;
const HUGE = 8000;

export function isAboutModel(value: Value): boolean {
  return optionsOf(value).some(
    ({ value: option }) => option.kind === "runtime" && /model|\bid\b|family/i.test(labelOf(option)),
  );
}

/** Whether nothing looks at a call's result before it becomes output. */
function isFinalValue({ parent }: TS.Node): boolean {
  if (isWrapperOrAwait(parent)) return isFinalValue(parent);
  return (
    ts.isReturnStatement(parent) ||
    ts.isArrowFunction(parent) ||
    ts.isTemplateSpan(parent) ||
    ts.isConditionalExpression(parent) ||
    ts.isPropertyAssignment(parent)
  );
}

/** `explain` follows every call. A run over the whole repository follows those that can bear on a finding. */
export function isWorthFollowing(m: Machine, callee: Closure, { args, node: call }: CallSite, depth: number): boolean {
  const { follow, carriers, focus } = m.reach;
  if (follow === "all") return true;
  // A route needs to know which builder it gives, not what that one builds.
  if (follow === "tests" && callee.prompt !== undefined && isFinalValue(call)) return false;
  const { node } = callee;
  const size = node.end - node.pos;
  const takesPrompts = promptsIn(args).length > 0;
  const givesPrompts = callee.prompt !== undefined || carriers.has(nameText(bindingOf(node)?.name) ?? "");
  if (m.logic.isStrained && !givesPrompts && !takesPrompts && !contains(m.root, node)) return false;
  if (focus) {
    const takesText = args.some(
      (argument) => promptOf(argument) !== undefined || (argument.kind !== "object" && takesPrompts),
    );
    const isNeeded =
      givesPrompts || takesText || contains(m.root, node) || args.some(isAboutModel) || (size < SMALL && depth > 1);
    return isNeeded && size < LARGE;
  }
  if (size < SMALL || (size < LARGE && takesPrompts)) return true;
  if (follow === "tests") {
    return (
      givesPrompts || size < LARGE || (depth <= 2 && !takesPrompts && !hasModifier(node, ts.SyntaxKind.AsyncKeyword))
    );
  }
  if (givesPrompts) return depth <= 3 && size < HUGE;
  const isNear = contains(m.root, node) || (depth <= 2 && node.getSourceFile() === m.root.getSourceFile());
  return size < LARGE && (isNear || args.some(({ kind }) => kind === "list"));
}
