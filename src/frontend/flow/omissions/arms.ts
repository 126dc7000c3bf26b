import { MODEL_FIELDS } from "../../../knowledge/request-shapes.js";
import { oneOf } from "../../../knowledge/words.js";
import { groupBy } from "../../../model/groups.js";
import type { Omission } from "../../../model/omissions.js";
import { ts, type TS } from "../../compiler.js";
import { declarationAt } from "../../modules/scopes.js";
import { spanOf } from "../../spans.js";
import { contains, isFunction, isWrapperOrAwait, nameText, someName, sourceOf, walkToMatches } from "../../syntax.js";
import { feedsOf, localOf, usesIn } from "../feeds.js";
import { idOf } from "../functions.js";
import { fieldOf, spellingOf, SYSTEM_KEYS, systemTextOf, systemTextsIn, TURN_KEYS } from "./shapes.js";

/** An object with a request's fields. */
interface Body {
  node: TS.ObjectLiteralExpression;
  /** Equal for bodies that hold the same conversation and go the same way. */
  likeness: string;
  system?: TS.Expression;
}

/** Where the ways to two bodies part. */
interface Fork {
  node: TS.Node;
  tests: TS.Node[];
  /** The code that runs with the first body alone. */
  arm: TS.Node[];
}

const TURN_KEY = new RegExp(`\\b${oneOf(TURN_KEYS)}\\b`, "g");
const SYSTEM_WORD = new RegExp(oneOf(SYSTEM_KEYS), "i");

/** What becomes of a body. Calls that are given a model count as one, as a streaming and a plain one do. */
function fateOf(body: TS.ObjectLiteralExpression): string | undefined {
  let keys = "";
  for (let node: TS.Node = body; ; node = node.parent) {
    const { parent } = node;
    if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent)) return `${keys} returned`;
    if (ts.isCallOrNewExpression(parent))
      return fieldOf(body, MODEL_FIELDS) ? keys : keys + spellingOf(parent.expression);
    if (ts.isVariableDeclaration(parent)) return `${keys} ${spellingOf(parent.name)}`;
    if (ts.isBinaryExpression(parent)) return `${keys} ${spellingOf(parent.left)}`;
    if (ts.isPropertyAssignment(parent)) keys += `${nameText(parent.name)}.`;
    else if (!isWrapperOrAwait(parent) && !ts.isConditionalExpression(parent) && !ts.isObjectLiteralExpression(parent))
      return undefined;
  }
}

function bodyOf(node: TS.ObjectLiteralExpression): Body | undefined {
  const turns = fieldOf(node, TURN_KEYS);
  const fate = turns && fateOf(node);
  if (!turns || fate === undefined) return undefined;
  const items = ts.isArrayLiteralExpression(turns) ? turns.elements : [turns];
  const spreads = node.properties.filter(ts.isSpreadAssignment);
  const rest = [...items, ...spreads].filter((item) => systemTextsIn([item]).length === 0);
  return {
    node,
    likeness: [fate, ...rest.map(spellingOf)].join("\n"),
    system: systemTextOf(node) ?? systemTextsIn([turns, ...spreads])[0],
  };
}

function endsInReturn(statement: TS.Statement | undefined): boolean {
  if (!statement) return false;
  return ts.isBlock(statement) ? endsInReturn(statement.statements.at(-1)) : ts.isReturnStatement(statement);
}

/** The tests that lead from a fork to a node. */
function testsTo(node: TS.Node, fork: TS.Node): TS.Node[] {
  const tests: TS.Node[] = [];
  for (let at = node; at !== fork.parent; at = at.parent) {
    if (ts.isIfStatement(at) || ts.isCaseClause(at)) tests.push(at.expression);
    else if (ts.isConditionalExpression(at)) tests.push(at.condition);
    else if (ts.isCaseBlock(at)) tests.push(at.parent.expression);
  }
  return tests;
}

/** Undefined unless a run builds only one of the two. */
function forkOf(one: TS.Node, other: TS.Node): Fork | undefined {
  const node = ts.findAncestor(one, (at) => contains(at, other))!;
  if (node === one || node === other) return undefined;
  const [own, others] = [one, other].map((body) => ts.findAncestor(body, ({ parent }) => parent === node)!) as [
    TS.Node,
    TS.Node,
  ];
  const tests = [...testsTo(one, node), ...testsTo(other, node)];
  if (ts.isCaseBlock(node) || ts.isIfStatement(node) || ts.isConditionalExpression(node))
    return tests.includes(own) || tests.includes(others) ? undefined : { node, tests, arm: [own] };
  const [first, body] = own.pos < others.pos ? [own, one] : [others, other];
  const leaves = ts.isIfStatement(first) && contains(first.thenStatement, body) && endsInReturn(first.thenStatement);
  if (!leaves || !ts.isBlock(node)) return undefined;
  return { node: first, tests, arm: first === own ? [own] : node.statements.filter(({ pos }) => pos >= first.end) };
}

/** Whether the system text is there for both arms, and the one without it neither tests nor uses it. */
function isLeftOut(body: Body, system: TS.Expression, { node, tests, arm }: Fork): boolean {
  const names = usesIn(system);
  const isReady = names.every((use) => {
    const declaration = declarationAt(use, use.text);
    return !declaration || !localOf(use) || declaration.end <= node.pos;
  });
  const spelled = spellingOf(system);
  const isPlain = ts.isPropertyAccessExpression(system);
  const concerns = (name: string): boolean =>
    SYSTEM_WORD.test(name) || (!isPlain && names.some(({ text }) => text === name));
  const mentions = (code: TS.Node): boolean =>
    someName(code, concerns) || (isPlain && spellingOf(code).includes(spelled));
  // The turns are the same in both, so where they come from says nothing.
  const others = body.node.properties.filter(({ name }) => !TURN_KEYS.includes(nameText(name) ?? ""));
  return isReady && ![...arm, ...feedsOf([...tests, ...others.filter(ts.isSpreadAssignment)])].some(mentions);
}

function omissionIn(body: Body, siblings: readonly Body[]): Omission[] {
  const keepers = siblings.filter(({ node, system }) => {
    const fork = system && forkOf(body.node, node);
    return fork && isLeftOut(body, system, fork);
  });
  const [alike] = groupBy(keepers, ({ system }) => spellingOf(system!)).sort((a, b) => b.length - a.length);
  if (!alike) return [];
  const system = alike[0].system!;
  // A constant that one arm has may be meant for that arm alone.
  if (alike.length === 1 && !usesIn(system).some(localOf)) return [];
  if (alike.length === 1 && (ts.isTemplateExpression(system) || ts.isCallExpression(system))) return [];
  const clause = ts.findAncestor(body.node, (at) => ts.isCaseClause(at) || isFunction(at))!;
  return [
    {
      kind: "arm",
      span: spanOf(body.node),
      source: ts.isCaseClause(clause) ? sourceOf(clause.expression) : "",
      name: sourceOf(system),
      built: alike.map(({ system: text }) => spanOf(text!)),
      within: idOf(ts.findAncestor(body.node, isFunction)!),
    },
  ];
}

/** The arms that build the same request as their neighbours, but for its system text. */
export function omittingArmsOf(file: TS.SourceFile): Omission[] {
  const objects: TS.ObjectLiteralExpression[] = [];
  walkToMatches(file, TURN_KEY, (node) => {
    if (ts.isObjectLiteralExpression(node) && fieldOf(node, TURN_KEYS)) objects.push(node);
    return !ts.isTypeNode(node);
  });
  return groupBy(objects, (node) => ts.findAncestor(node, isFunction))
    .filter((nodes) => nodes.length > 1 && ts.findAncestor(nodes[0], isFunction))
    .flatMap((nodes) =>
      groupBy(
        nodes.flatMap((node) => bodyOf(node) ?? []),
        ({ likeness }) => likeness,
      ),
    )
    .flatMap((bodies) => bodies.flatMap((body) => (body.system ? [] : omissionIn(body, bodies))));
}
