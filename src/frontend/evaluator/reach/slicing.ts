import { NEVER } from "../../../logic/diagram.js";
import { PURE_METHODS } from "../../../logic/operations.js";
import { ts, type TS } from "../../compiler.js";
import { spanOf } from "../../spans.js";
import { changesIn, isReassignedIn } from "../state/changes.js";
import { allowForRepeats } from "../state/effects.js";
import type { Machine } from "../state/machine.js";
import { forgetFields } from "../values/runtime-fields.js";
import type { Scope } from "../state/scope.js";
import { contains, isFunction, someNode, walk } from "../../syntax.js";
import { contentsOf, input, isString, promptOf, type Value } from "../values/values.js";
import { hintsAtModel } from "../../../logic/input-names.js";

/** The places in a long function that touch prompts. The statements that have nothing to do with them are passed over. */
export interface Focus {
  positions: readonly number[];
  /** The variables that those places add text to. */
  collectors: ReadonlySet<string>;
}

export function focusOn(places: readonly TS.Node[]): Focus {
  const collectors = new Set<string>();
  for (const place of places) {
    const statement = ts.findAncestor(place, ts.isStatement);
    if (statement && ts.isExpressionStatement(statement)) {
      const { assigned, extended, mutated } = changesIn(statement);
      for (const name of [...assigned, ...extended, ...mutated]) collectors.add(name);
    }
    const variable = ts.findAncestor(place, (node) => node === statement || ts.isVariableDeclaration(node));
    if (variable && ts.isVariableDeclaration(variable) && ts.isIdentifier(variable.name))
      collectors.add(variable.name.text);
  }
  return { positions: places.map(({ end }) => end), collectors };
}

function outlineOf(statement: TS.Node): { names: Set<string>; jumps: boolean; calls: boolean } {
  const outline = { names: new Set<string>(), jumps: false, calls: false };
  const isOwn = (node: TS.Node, boundary: (at: TS.Node) => boolean): boolean =>
    ts.findAncestor(node, (at) => at === statement.parent || boundary(at)) === statement.parent;
  walk(statement, (node) => {
    if (ts.isIdentifier(node)) outline.names.add(node.text);
    else if (ts.isCallExpression(node))
      outline.calls ||= !ts.isPropertyAccessExpression(node.expression) || !PURE_METHODS.has(node.expression.name.text);
    else if (ts.isAwaitExpression(node) || ts.isNewExpression(node)) outline.calls = true;
    else if (ts.isReturnStatement(node) || ts.isThrowStatement(node)) outline.jumps ||= isOwn(node, isFunction);
    else if (ts.isBreakOrContinueStatement(node))
      outline.jumps ||= isOwn(node, (at) => isFunction(at) || (!node.label && ts.isIterationStatement(at, false)));
  });
  return outline;
}

function bearsOn(m: Machine, focus: Focus, names: ReadonlySet<string>, values: Value[]): boolean {
  if ([...names].some((name) => focus.collectors.has(name))) return true;
  // The root's own words are marked as a prompt only once it returns them.
  const isOwnText = (value: Value): boolean =>
    isString(value) && value.node !== undefined && contains(m.root, value.node) && holdsPlace(focus, value.node);
  const seen = new Set(values);
  for (const value of seen) {
    if (promptOf(value) !== undefined || isOwnText(value)) return true;
    for (const inner of contentsOf(value)) seen.add(inner);
  }
  return false;
}

function holdsPlace({ positions }: Focus, node: TS.Node): boolean {
  return positions.some((at) => node.pos < at && at <= node.end);
}

/** Whether a field's value is made by a call that has nothing to do with the focus. */
export function isBeside(m: Machine, scope: Scope, value: TS.Expression): boolean {
  const { focus } = m.reach;
  const isCall = ts.isCallExpression(value) || ts.isAwaitExpression(value) || ts.isNewExpression(value);
  if (!focus || !isCall || m.frame.node !== m.root || holdsPlace(focus, value)) return false;
  const { names } = outlineOf(value);
  if ([...names].some((name) => hintsAtModel(name) || /prompt/i.test(name))) return false;
  return !bearsOn(
    m,
    focus,
    names,
    [...names].flatMap((name) => scope.find(name)?.value ?? []),
  );
}

/** Passes over a statement that does not bear on the focus, allowing for whatever it could do. */
export function passOver(m: Machine, scope: Scope, statement: TS.Statement, focus: Focus): boolean {
  if (ts.isBlock(statement) || holdsPlace(focus, statement)) return false;
  const { names, jumps, calls } = outlineOf(statement);
  const values = [...names].flatMap((name) => scope.find(name)?.value ?? []);
  if (bearsOn(m, focus, names, values)) return false;
  if (ts.isVariableStatement(statement)) {
    // A constant is worked out when it is first read, unless what it is made from may be different by then.
    const isConst = (statement.declarationList.flags & ts.NodeFlags.Const) !== 0;
    const readsChanging = [...names].some((name) => scope.find(name) && isReassignedIn(m.root, name));
    if (!isConst || readsChanging || (!calls && values.length > 0)) return false;
    if (!calls) return true;
  }
  if (ts.isReturnStatement(statement)) {
    m.frame.returns.push({
      when: m.frame.path,
      value: m.unknown(statement.expression ?? statement, [], { hidden: true }),
    });
    m.frame.path = NEVER;
    return true;
  }
  if (
    jumps &&
    (ts.isIfStatement(statement) || ts.isThrowStatement(statement) || ts.isBreakOrContinueStatement(statement))
  )
    return false;
  if (!ts.isVariableStatement(statement)) allowForRepeats(m, scope, statement);
  if (calls) m.mayThrow();
  for (const value of values) if (value.kind === "runtime") forgetFields(m, value);
  if (someNode(statement, ({ kind }) => kind === ts.SyntaxKind.ThisKeyword || kind === ts.SyntaxKind.SuperKeyword))
    forgetFields(m, input("this"));
  if (jumps) m.frame.path = m.logic.and(m.frame.path, m.logic.not(m.maybe(`exits(line ${spanOf(statement).line})`)));
  return true;
}
