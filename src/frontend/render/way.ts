import { ALWAYS, NEVER } from "../../logic/diagram.js";
import type { Condition } from "../../model/condition.js";
import { ts, type TS } from "../compiler.js";
import { evaluate } from "../evaluator/core/expressions.js";
import { declareAll, run } from "../evaluator/core/statements.js";
import { conditionOf } from "../evaluator/core/tests.js";
import { bind, bindParameter, hoistVars } from "../evaluator/core/variables.js";
import type { Machine } from "../evaluator/state/machine.js";
import { Scope } from "../evaluator/state/scope.js";
import { spreadItems } from "../evaluator/values/collections.js";
import { readInput } from "../evaluator/values/runtime-fields.js";
import { equal } from "../evaluator/values/truth.js";
import { input, listOf, UNDEFINED, type Value } from "../evaluator/values/values.js";
import { bindingOf, isFunction, isWrapper, nameText, operatorOf } from "../syntax.js";
import type { RequestGuide } from "./guide.js";
import { originOf } from "./names.js";
import { leavesBy, sliceFor } from "./slice.js";

/** A function to go into, or a module. Without arguments, its parameters are inputs. */
export interface Entrance {
  node: TS.Node;
  /** The scope around it. */
  scope: Scope;
  self?: Value;
  args?: Value[];
}

/** Whether a function is handed to a call that runs it, rather than kept under a name. */
function isCallback(node: TS.Node): boolean {
  const call = ts.findAncestor(node.parent, (at) => !isWrapper(at))!;
  if (!ts.isCallOrNewExpression(call)) return false;
  const takesArguments = isFunction(node) && node.parameters.length > 0;
  const isKept = ts.isVariableDeclaration(call.parent) || ts.isPropertyAssignment(call.parent);
  return !(takesArguments && isKept && !ts.isPropertyAccessExpression(call.expression));
}

/** The function whose run leads to a node: the one of that name, or else the nearest that is no callback. */
export function functionAround(node: TS.Node, name?: string): TS.Node {
  const around: TS.Node[] = [];
  for (let at = node.parent; at; at = at.parent) if (isFunction(at)) around.push(at);
  const named = name === undefined ? undefined : around.findLast((it) => nameText(bindingOf(it)?.name) === name);
  return named ?? around.find((it) => !isCallback(it)) ?? around.at(-1) ?? node.getSourceFile();
}

function statementsBefore(child: TS.Node): TS.Statement[] {
  const { parent } = child;
  const isList = ts.isBlock(parent) || ts.isSourceFile(parent) || ts.isCaseOrDefaultClause(parent);
  return isList ? parent.statements.filter(({ end }) => end <= child.pos) : [];
}

export function enter(m: Machine, outer: Scope, node: TS.FunctionLikeDeclaration, args?: Value[]): Scope {
  const scope = new Scope(node, outer);
  const origin = originOf(node);
  const parameters = node.parameters.filter(({ name }) => nameText(name) !== "this");
  for (const [index, parameter] of parameters.entries()) {
    // The fields of a destructured parameter go by their own names.
    const name = ts.isIdentifier(parameter.name) ? parameter.name.text : undefined;
    const value = args && (parameter.dotDotDotToken ? listOf(m.frame, args.slice(index)) : (args[index] ?? UNDEFINED));
    const unknown = (): Value => (name ? readInput(m, name, {}, origin) : input("", { truthy: ALWAYS }, origin));
    bindParameter(m, scope, parameter, value ?? unknown());
  }
  hoistVars(m, scope);
  return scope;
}

/** Runs the code of one function that leads to a node, and takes every branch on the way there. */
export class Way {
  /** The models for which the end is reached. */
  when: Condition = ALWAYS;

  constructor(
    private readonly m: Machine,
    private readonly guide: RequestGuide,
  ) {}

  /** The scope at the target. `wanted` is what will be evaluated there. */
  travel({ node, scope: outer, self, args }: Entrance, target: TS.Node, wanted: readonly TS.Node[]): Scope {
    const steps: TS.Node[] = [];
    for (let at = target; at !== node; at = at.parent) steps.unshift(at);
    const kept = sliceFor(steps.flatMap(statementsBefore), wanted);
    let scope = isFunction(node) ? enter(this.m, outer, node, args) : outer;
    scope.self ??= self;
    for (const child of steps) {
      scope = this.stepInto(scope, child, child.parent === node);
      // A module's own statements are worked out when their variables are read.
      const before = ts.isSourceFile(child.parent) ? [] : statementsBefore(child);
      for (const statement of before) if (kept.has(statement)) this.pass(scope, statement);
    }
    return scope;
  }

  private stepInto(scope: Scope, child: TS.Node, isFirst: boolean): Scope {
    const { m } = this;
    const { parent } = child;
    if (isFunction(parent)) return isFirst ? scope : enter(m, scope, parent);
    if (ts.isBlock(parent) || ts.isCatchClause(parent)) return new Scope(parent, scope);
    if (ts.isIterationStatement(parent, false) && child === parent.statement) return this.firstRound(scope, parent);
    if (ts.isIfStatement(parent) && child !== parent.expression)
      this.take(scope, parent.expression, child === parent.thenStatement, this.sendsBeside(child));
    else if (ts.isConditionalExpression(parent) && child !== parent.condition)
      this.take(scope, parent.condition, child === parent.whenTrue, this.sendsBeside(child));
    else if (ts.isBinaryExpression(parent) && child === parent.right && /^(?:&&|\|\|)$/.test(operatorOf(parent)))
      this.take(scope, parent.left, operatorOf(parent) === "&&", false);
    else if (ts.isCaseClause(child)) {
      const [subject, label] = [child.parent.parent.expression, child.expression];
      this.guide.insist(m, () => equal(m, evaluate(m, scope, subject), evaluate(m, scope, label), label));
    }
    return ts.isCaseBlock(parent) ? new Scope(parent, scope) : scope;
  }

  private firstRound(outer: Scope, loop: TS.IterationStatement): Scope {
    const { m } = this;
    const scope = new Scope(loop, outer);
    const { initializer } = loop as TS.ForStatement;
    if (!initializer || !ts.isVariableDeclarationList(initializer)) return scope;
    if (!ts.isForOfStatement(loop)) declareAll(m, scope, initializer);
    else {
      const { name } = initializer.declarations[0]!;
      const [first, second] = spreadItems(m, evaluate(m, scope, loop.expression), loop.expression);
      bind(m, scope, name, first && !first.many && !second ? first.value : m.unknown(name));
    }
    return scope;
  }

  /** Whether another request is made where an arm is not taken. */
  private sendsBeside(arm: TS.Node): boolean {
    const others: TS.Node[] = [];
    ts.forEachChild(arm.parent, (child) => void (child !== arm && others.push(child)));
    const { statements = [] } = arm.parent.parent as TS.Block;
    const later = ts.isStatement(arm) && leavesBy(arm) ? statements.filter(({ pos }) => pos >= arm.end) : [];
    return [...others.slice(1), ...later].some((code) => this.guide.repository.sendsIn(code));
  }

  /** A test of the id picks the models that come this way, if the others are sent something else. */
  private take(scope: Scope, test: TS.Expression, wanted: boolean, othersSend: boolean): void {
    const { m, guide } = this;
    const { idTests } = guide.inputs;
    const outcome = (): Condition => (wanted ? conditionOf(m, scope, test) : m.logic.not(conditionOf(m, scope, test)));
    const holds = guide.insist(m, outcome);
    if (othersSend && guide.inputs.idTests > idTests) this.when = m.logic.and(this.when, holds);
  }

  private pass(scope: Scope, statement: TS.Statement): void {
    const { m, guide } = this;
    if (ts.isIfStatement(statement) && leavesBy(statement.thenStatement)) {
      this.take(scope, statement.expression, false, guide.repository.sendsIn(statement.thenStatement));
      if (statement.elseStatement) this.pass(scope, statement.elseStatement);
    } else if (ts.isTryStatement(statement) || ts.isBlock(statement)) {
      const block = ts.isBlock(statement) ? statement : statement.tryBlock;
      const inner = new Scope(block, scope);
      for (const part of block.statements) this.pass(inner, part);
    } else if (!leavesBy(statement)) {
      run(m, scope, statement);
      if (m.frame.path === NEVER || m.frame.returns.length > 0) m.frame.path = ALWAYS;
    }
  }
}
