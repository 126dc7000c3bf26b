import { hintsAtModel, isModelId } from "../../../logic/input-names.js";
import { foldsCase, inputsOf, isUnderstood, printTerm } from "../../../logic/terms.js";
import type { ModelTest } from "../../../model/routers.js";
import { ts, type TS } from "../../compiler.js";
import { isReassignedIn } from "../../evaluator/state/changes.js";
import { evaluateRoot, withinBudget } from "../../evaluator/evaluate-root.js";
import { containerOf, declarationAt } from "../../modules/scopes.js";
import {
  contains,
  isFunction,
  isReference,
  isWrapper,
  nameText,
  operatorOf,
  patternOfNames,
  someName,
  unwrap,
  walkToMatches,
} from "../../syntax.js";
import type { Probe } from "../../evaluator/state/trace.js";
import type { Workspace } from "../../evaluator/workspace.js";
import { spanOf } from "../../spans.js";
import { bareNameOf, isInline, ownerOf } from "../functions.js";
import { STRING_TEST } from "./hints.js";
import { narrowingOf } from "./narrowing.js";
import { FOLDED_CUES } from "../../../knowledge/input-names.js";
import { oneOf } from "../../../knowledge/words.js";

const NEEDLE_TEST = /([\w$]+)[?!]?\.(?:includes|startsWith|endsWith)\(\s*(?:["'`]([^"'`\n]{2,40})["'`]|\w+\s*\))/g;
const PATTERN_TEST = /\/([^/\n]{3,80})\/\.test\([\w$.?]*model|model\w*\??\.indexOf\(["']([^"'\n]{2,40})["']/i;
export const FOLDING = new RegExp(oneOf(FOLDED_CUES), "i");
/** Stands for a needle that comes from a list. */
export const ANY_NEEDLE = "*";

const NO_IMPORTS: Workspace = {
  parse: () => undefined,
  resolve: () => undefined,
  promptText: () => undefined,
  holdsPrompts: () => false,
  holdsFillers: () => false,
  mayExport: () => false,
};

/** The needles that a file's text tries on names that could hold a model id as it was given. */
export function needlesIn(text: string): string[] {
  const needles = new Set<string>();
  for (const { index } of text.matchAll(STRING_TEST)) {
    const around = text.slice(Math.max(0, index - 40), index + 60);
    for (const [, subject = "", needle] of around.matchAll(NEEDLE_TEST)) {
      if (FOLDING.test(subject) || !/model|id$|^\w$|^(?:name|slug|raw)$/i.test(subject)) continue;
      if (needle !== undefined) needles.add(needle);
      else if (
        /model(?:_?(?:id|name))?$/i.test(subject) &&
        /\.some\(/.test(text.slice(Math.max(0, index - 120), index))
      )
        needles.add(ANY_NEEDLE);
    }
  }
  for (const { index } of text.matchAll(/\/\.test\(|\.indexOf\(["']/g)) {
    const [, pattern, needle] = PATTERN_TEST.exec(text.slice(Math.max(0, index - 82), index + 52)) ?? [];
    for (const word of (pattern ?? needle)?.match(/[a-z][\w-]{2,}/gi) ?? []) needles.add(word);
  }
  return [...needles];
}

/** The whole boolean expression that a test is a part of. */
function conditionAround(test: TS.Node): TS.Node {
  let node = test;
  for (;;) {
    const { parent } = node;
    const isConnective =
      isWrapper(parent) ||
      ts.isPrefixUnaryExpression(parent) ||
      (ts.isBinaryExpression(parent) && /^(?:\|\||&&|[!=]==?|[<>]=?)$/.test(operatorOf(parent)));
    if (isConnective) node = parent;
    else if (ts.isArrowFunction(parent) && isInline(parent)) node = ts.findAncestor(parent, ts.isCallExpression)!;
    else return node;
  }
}

function isFoldedByCallers(declaration: TS.ParameterDeclaration): boolean {
  const owner = declaration.parent;
  const [name, index] = [bareNameOf(owner), owner.parameters.indexOf(declaration)];
  let isFolded = false;
  walkToMatches(owner.getSourceFile(), patternOfNames([name]), (node) => {
    if (!ts.isCallExpression(node)) return;
    const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
    const argument = nameText(callee) === name && node.arguments[index] ? unwrap(node.arguments[index]) : undefined;
    const source =
      argument && ts.isIdentifier(argument) ? (declarationAt(argument, argument.text) ?? argument) : argument;
    isFolded ||= source !== undefined && someName(source, (word) => FOLDING.test(word));
  });
  return isFolded;
}

/** Whether the probe tests a model id that nothing on its way can have folded. */
function originOf({ atom, node }: Probe): { parameterOf?: string } | undefined {
  const [path, other] = inputsOf(atom.subject);
  if (
    path === undefined ||
    other !== undefined ||
    foldsCase(atom.subject) ||
    !isUnderstood(atom.subject) ||
    FOLDING.test(path)
  )
    return undefined;
  const owner = ts.findAncestor(node, (ancestor) => isFunction(ancestor) && !isInline(ancestor));
  const isId = isModelId(path) && (path !== "id" || (owner !== undefined && hintsAtModel(bareNameOf(owner))));
  // A display name or a family is not an id.
  if (!isId || /\.name$|family$/i.test(path)) return undefined;
  if (path.includes(".")) return {};
  const declaration = declarationAt(node, path);
  if (!declaration || isReassignedIn(containerOf(declaration) ?? declaration, path)) return undefined;
  if (ts.isParameter(declaration))
    return isFoldedByCallers(declaration) ? undefined : { parameterOf: bareNameOf(declaration.parent) };
  return ts.isVariableDeclaration(declaration) && declaration.initializer ? undefined : {};
}

/** The tested value as the source spells it, with the `?` of an optional call: advice must be safe to paste there. */
function writtenSubject(test: TS.Node): string | undefined {
  const call = ts.isBinaryExpression(test) ? unwrap(test.left) : test;
  if (!ts.isCallExpression(call) || !ts.isPropertyAccessExpression(call.expression)) return undefined;
  const { expression, name, questionDotToken } = call.expression;
  const subject = name.text === "test" ? call.arguments[0] : expression;
  return subject && isReference(subject) ? subject.getText() + (questionDotToken ? "?" : "") : undefined;
}

function testsIn(condition: TS.Node): ModelTest[] {
  const evaluation = withinBudget(() =>
    evaluateRoot(NO_IMPORTS, condition, { follow: "prompts", carriers: new Set() }),
  );
  const probes =
    "failure" in evaluation ? [] : evaluation.m.trace.probes.filter(({ node }) => contains(condition, node));
  const needleOf = ({ atom }: Probe): string[] =>
    atom.test !== "truthy" && typeof atom.needle === "string" ? [atom.needle] : [];
  const tests = new Map<string, ModelTest>();
  for (const probe of probes) {
    const { atom, node, needleNode } = probe;
    const [needle] = needleOf(probe);
    const isCovered = probes.some(
      (other) => foldsCase(other.atom.subject) && needleOf(other)[0] === needle?.toLowerCase(),
    );
    const origin =
      needle === undefined || isCovered || atom.test === "truthy" || atom.test === "equals"
        ? undefined
        : originOf(probe);
    if (!origin || needle === undefined || atom.test === "truthy" || atom.test === "equals") continue;
    // One pattern has a needle for each of its words.
    const key = `${needleNode.pos} ${needle}`;
    if (tests.has(key)) continue;
    const companions = probes
      .flatMap(needleOf)
      .filter((other) => other.toLowerCase() === needle.toLowerCase() && other !== needle);
    const span = spanOf(contains(node, needleNode) ? node : needleNode);
    tests.set(key, {
      span,
      subject: writtenSubject(node) ?? printTerm(atom.subject),
      test: atom.test,
      needle,
      companions,
      within: ownerOf(condition),
      narrowedTo: narrowingOf(condition, printTerm(atom.subject)),
      ...origin,
    });
  }
  return [...tests.values()];
}

/** A local constant may stand for an id whatever its name. */
function mayHoldId(subject: TS.Expression): boolean {
  const declaration = ts.isIdentifier(subject) ? declarationAt(subject, subject.text) : undefined;
  return someName(declaration && ts.isVariableDeclaration(declaration) ? declaration : subject, hintsAtModel);
}

/** The case-sensitive tests of model ids in a file. */
export function modelTestsOf(file: TS.SourceFile): ModelTest[] {
  const conditions = new Set<TS.Node>();
  walkToMatches(file, /\.(?:includes|startsWith|endsWith|indexOf|test)\(/g, (node) => {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression) || node.arguments.length !== 1)
      return;
    const { name, expression } = node.expression;
    const subject = name.text === "test" && ts.isRegularExpressionLiteral(expression) ? node.arguments[0]! : expression;
    const isTest = subject !== expression || /^(?:includes|startsWith|endsWith|indexOf)$/.test(name.text);
    if (isTest && !ts.isCallExpression(subject) && mayHoldId(subject)) conditions.add(conditionAround(node));
  });
  return [...conditions].flatMap(testsIn);
}

/** The model ids that a file names in quotes. A parameter count, as in `-34b`, is what marks a string as one. */
export function sizedIdsIn(text: string): string[] {
  const quoted = text.match(/(?<=["'])[A-Za-z][\w./-]{2,60}-\d{1,3}[bB](?:[:-][\w.:-]{1,40})?(?=["'])/g);
  return [...new Set(quoted)].filter((id) => !/-[\da-f]{4}-/.test(id));
}
