import { NEVER } from "../../logic/diagram.js";
import { ts, type TS } from "../compiler.js";
import { spanOf } from "../spans.js";
import { changesIn } from "./changes.js";
import { allowForRepeats } from "./effects.js";
import type { Machine } from "./machine.js";
import { forgetFields } from "./runtime-fields.js";
import type { Scope } from "./scope.js";
import { isFunction, walk } from "./syntax.js";
import { input, promptsIn } from "./values.js";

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

function outlineOf(statement: TS.Node): { names: Set<string>; jumps: boolean } {
  const outline = { names: new Set<string>(), jumps: false };
  const isOwn = (node: TS.Node, boundary: (at: TS.Node) => boolean): boolean =>
    ts.findAncestor(node, (at) => at === statement.parent || boundary(at)) === statement.parent;
  walk(statement, (node) => {
    if (ts.isIdentifier(node)) outline.names.add(node.text);
    else if (ts.isReturnStatement(node) || ts.isThrowStatement(node)) outline.jumps ||= isOwn(node, isFunction);
    else if (ts.isBreakOrContinueStatement(node))
      outline.jumps ||= isOwn(node, (at) => isFunction(at) || (!node.label && ts.isIterationStatement(at, false)));
  });
  return outline;
}

/** Passes over a statement that does not bear on the focus, allowing for whatever it could do. */
export function passOver(m: Machine, scope: Scope, statement: TS.Statement, { positions, collectors }: Focus): boolean {
  if (ts.isBlock(statement) || positions.some((at) => statement.pos < at && at <= statement.end)) return false;
  const { names, jumps } = outlineOf(statement);
  const values = [...names].flatMap((name) => scope.find(name)?.value ?? []);
  if ([...names].some((name) => collectors.has(name)) || promptsIn(values).length > 0) return false;
  if (ts.isVariableStatement(statement)) {
    // A constant is worked out when it is first read.
    return (statement.declarationList.flags & ts.NodeFlags.Const) !== 0;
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
  allowForRepeats(m, scope, statement);
  for (const value of values) if (value.kind === "runtime") forgetFields(m, value);
  if (statement.getText().includes("this.")) forgetFields(m, input("this"));
  if (jumps) m.frame.path = m.logic.and(m.frame.path, m.logic.not(m.maybe(`exits(line ${spanOf(statement).line})`)));
  return true;
}
