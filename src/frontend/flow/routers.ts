import { ALWAYS, NEVER } from "../../logic/diagram.js";
import { roleOfInput } from "../../logic/input-names.js";
import type { Printer } from "../../logic/print.js";
import { childrenOf, inputsOf, printTerm } from "../../logic/terms.js";
import type { Condition, Term } from "../../model/condition.js";
import type { AtomSite, Route, Router, RouterTest } from "../../model/flow.js";
import { ts, type TS } from "../compiler.js";
import type { Evaluation } from "../evaluator/evaluate-root.js";
import type { Machine } from "../evaluator/machine.js";
import { contains, sourceOf } from "../evaluator/syntax.js";
import { negatesItself } from "../evaluator/tests.js";
import type { TracedTest } from "../evaluator/trace.js";
import { familyNameOf, optionsOf } from "../evaluator/values.js";
import { addTo } from "../modules/paths.js";
import { spanOf } from "../spans.js";
import { nameOutcomes, type Outcome, PromptNamer, promptOutcomes } from "./arms.js";
import { idOf, nameNodeOf } from "./functions.js";

const TEST_SOURCE_LENGTH = 160;

function lineageOf(test: TracedTest | undefined): TracedTest[] {
  return test ? [...lineageOf(test.parent), test] : [];
}

/** For a table, the row's own test or needle; otherwise the test as written. */
function placeOf({ node, row, probes, isLookup }: TracedTest): TS.Node {
  if (!row) return node;
  if (ts.isIterationStatement(row, false))
    return probes.find(({ needleNode }) => !contains(row, needleNode))?.needleNode ?? node;
  if (isLookup) return (row as TS.NamedDeclaration).name ?? row;
  return (
    probes.find((probe) => contains(row, probe.node))?.node ??
    probes.find(({ needleNode }) => contains(row, needleNode))?.needleNode ??
    row
  );
}

/** Whether the test would be a fault of this function if nothing could pass it. */
function isOwnTest(test: TracedTest, sameNode: TracedTest[]): boolean {
  if (test.isLookup) return false;
  if (!test.row) return test.frame.role === "root" && sameNode.length === 1;
  const place = placeOf(test);
  return (
    (place !== test.node && place !== test.row) ||
    test.probes.some(({ needleNode }) => needleNode === place) ||
    sameNode.some(({ holds }) => holds !== test.holds)
  );
}

function looksAtModel(test: TracedTest): boolean {
  return test.probes.some(
    ({ atom }) =>
      atom.test !== "truthy" &&
      typeof atom.needle === "string" &&
      inputsOf(atom.subject).some((path) => roleOfInput(path) === "model"),
  );
}

/** Text that is added in far-apart places is not a choice, even if no run adds both. */
function areBranches({ arm: first }: Outcome, { arm: second }: Outcome): boolean {
  const branching =
    first?.test &&
    ts.findAncestor(
      first.test.node,
      (node) => ts.isIfStatement(node) || ts.isSwitchStatement(node) || ts.isConditionalExpression(node),
    );
  return (
    branching !== undefined &&
    second !== undefined &&
    contains(branching, second.node) &&
    first!.test!.parent === (second.test === first!.test!.parent ? second.test : second.test?.parent)
  );
}

function isChoice(m: Machine, outcomes: readonly Outcome[]): boolean {
  const differ = (a: Outcome, b: Outcome): boolean =>
    a.arm !== b.arm &&
    a.prompts.join() !== b.prompts.join() &&
    m.logic.excludes(a.when, b.when) &&
    ((!a.isAdded && !b.isAdded) || areBranches(a, b));
  if (outcomes.some((a) => outcomes.some((b) => differ(a, b)))) return true;
  return outcomes.some(({ arm, isAdded }) => !isAdded && arm?.test !== undefined && looksAtModel(arm.test));
}

/** That no call throws in each `try` whose `catch` leads to no route of its own. It goes without saying. */
function withoutMishaps({ logic, trace }: Machine, outcomes: readonly Outcome[]): Map<number, boolean> {
  const atoms = logic.support(...trace.strays).filter((stray) => {
    const given = (when: Condition, throws: boolean): Condition =>
      logic.restrict(when, (atom) => (atom === stray ? throws : undefined));
    return outcomes.every(({ when }) => logic.implies(given(when, true), given(when, false)));
  });
  return new Map(atoms.map((atom) => [atom, false]));
}

/** Each route's condition as a first-match table reads: what sets it apart from the routes after it. */
function conditionsOf(m: Machine, printer: Printer, outcomes: readonly Outcome[], normal: Condition): string[] {
  const { logic } = m;
  let open = normal;
  const untaken = (when: Condition): Condition => {
    const passedOver = m.trace.tests.filter(({ reached, holds }) => logic.excludes(when, logic.and(reached, holds)));
    return logic.all(passedOver.map(({ reached, holds }) => logic.not(logic.and(reached, holds))));
  };
  return outcomes.map(({ arm, when }, index) => {
    const written = logic.all(lineageOf(arm?.test).map(({ holds }) => holds));
    const context = logic.implies(logic.and(when, normal), open) ? open : normal;
    // Earlier tests that give no prompt go without saying too.
    const tried = arm?.test ? logic.and(context, arm.test.reached) : context;
    const isAsWritten = when === NEVER || logic.and(tried, written) === logic.and(context, when);
    const printed = isAsWritten
      ? written === NEVER
        ? sourceOf(arm!.test!.node)
        : printer.print(written)
      : printer.print(when, arm?.test ? context : logic.and(context, untaken(when)));
    open = logic.and(context, logic.not(when));
    return printed === "always" && index > 0 ? "otherwise" : printed;
  });
}

function unknownsIn(term: Term): Term[] {
  return term.op === "unknown" ? [term] : childrenOf(term).flatMap(unknownsIn);
}

function noteUnknownTests(m: Machine, tests: readonly TracedTest[]): void {
  const isAboutModel = (term: Term): boolean =>
    inputsOf(term).some((path) => roleOfInput(path) === "model" || path === "id");
  const noted = new Set<string>();
  for (const { node, holds } of tests) {
    const unknown = m.logic
      .support(holds)
      .flatMap((atom) => unknownsIn(m.logic.atoms[atom]!.subject))
      .find(isAboutModel);
    if (!unknown || noted.has(printTerm(unknown))) continue;
    noted.add(printTerm(unknown));
    m.gap(node, `the route depends on ${printTerm(unknown)}, which is not known until run time`);
  }
}

function sitesOf(m: Machine): (AtomSite | null)[] {
  const sites: (AtomSite | null)[] = m.logic.atoms.map(() => null);
  for (const { index, node, needleNode } of m.trace.probes)
    sites[index] ??= { span: spanOf(node), needleSpan: spanOf(needleNode) };
  return sites;
}

function givesOf(m: Machine, namer: PromptNamer, isStage: boolean): Map<TracedTest, string[]> {
  const gives = new Map<TracedTest, string[]>();
  for (const test of m.trace.tests) {
    const names = test.gives
      .flatMap(optionsOf)
      .flatMap(({ value }) => familyNameOf(value) ?? [])
      .map((name) => JSON.stringify(name));
    const own = isStage ? names : namer.all(test.gives);
    for (const holder of lineageOf(test)) gives.set(holder, [...new Set([...(gives.get(holder) ?? []), ...own])]);
  }
  return gives;
}

/** The functions that gave the names which the root compares or looks up. */
export function stagesOf(m: Machine): TS.Node[] {
  const used = new Set(
    m.logic.support(...m.trace.tests.filter(({ gives }) => gives.length > 0).map(({ holds }) => holds)),
  );
  const arms = m.trace.stages.filter(
    ({ frame, test }) =>
      !contains(m.root, frame.node) &&
      ts.isFunctionLike(frame.node) &&
      (!test || m.logic.support(test.holds).some((atom) => used.has(atom))),
  );
  return [...new Set(arms.map(({ frame }) => frame.node))];
}

/** The root as a router. A first stage chooses among names, which `isStage` says are known to choose prompts later. */
export function routerOf(evaluation: Evaluation, printer: Printer, isStage = false): Router | undefined {
  const { m } = evaluation;
  const { logic, trace } = m;
  if (trace.tests.length === 0 && trace.fallbacks.length === 0) return undefined;
  const namer = new PromptNamer(m);
  const gives = givesOf(m, namer, isStage);
  const outcomes = isStage ? nameOutcomes(evaluation) : promptOutcomes(evaluation, namer);
  // A table that is searched twice has rows that only the first search can reach. They are not dead.
  const takenRows = new Set(
    trace.tests.flatMap(({ row, reached, holds }) =>
      row && ts.isExpression(row) && !logic.excludes(reached, holds) ? [row as TS.Node] : [],
    ),
  );
  const isRetried = ({ row, reached, holds }: TracedTest): boolean =>
    row !== undefined && takenRows.has(row) && logic.excludes(reached, holds);
  const deadArms = trace.tests.filter(
    (test) =>
      !isRetried(test) &&
      !test.isLookup &&
      (test.holds > ALWAYS || negatesItself(test)) &&
      logic.excludes(test.reached, test.holds) &&
      test.gives.length > 0,
  );
  const lost = deadArms.filter((test) => gives.get(test)!.length > 0);
  if (isStage ? outcomes.length < 2 : !isChoice(m, outcomes) && !(lost.length > 0 && outcomes.length > 0))
    return undefined;

  for (const test of lost) {
    const [first = ""] = gives.get(test)!;
    const arm = { node: test.node, frame: test.frame, test, order: test.order };
    outcomes.push({
      arm,
      when: NEVER,
      ...(isStage ? { prompts: [], name: JSON.parse(first) as string } : { prompts: gives.get(test)! }),
    });
  }
  const rank = ({ arm }: Outcome): number => Math.min(arm?.order ?? Infinity, Number.MAX_SAFE_INTEGER);
  outcomes.sort((a, b) => rank(a) - rank(b));
  const deciding = new Set(logic.support(...outcomes.map(({ when }) => when)));
  const isRelevant = (test: TracedTest): boolean =>
    gives.get(test)!.length > 0 ||
    (test.gives.length > 0 && logic.support(test.holds).some((atom) => deciding.has(atom)));
  const kept = new Set(
    [...trace.tests.filter(isRelevant), ...outcomes.flatMap(({ arm }) => arm?.test ?? [])].flatMap(lineageOf),
  );
  const tests = [...kept].sort((a, b) => a.order - b.order);
  const indexes = new Map(tests.map((test, index) => [test, index]));
  const byNode = new Map<TS.Node, TracedTest[]>();
  for (const test of trace.tests) addTo(byNode, test.node, test);
  noteUnknownTests(m, tests);

  const assumed = withoutMishaps(m, outcomes);
  const normal = logic.all([
    logic.not(m.thrown),
    ...[...assumed].map(([atom, holds]) => logic.literal({ atom, holds })),
  ]);
  const printed = conditionsOf(m, printer, outcomes, normal);
  for (const outcome of assumed.size > 0 ? outcomes : [])
    outcome.when = logic.restrict(outcome.when, (atom) => assumed.get(atom));
  const sources = tests.map((test) =>
    test.row || !contains(m.root, test.node) || ts.isCaseClause(test.node.parent)
      ? printer.print(test.holds)
      : sourceOf(test.node, TEST_SOURCE_LENGTH),
  );
  const conditions: Condition[] = [
    ...outcomes.map(({ when }) => when),
    ...tests.flatMap(({ reached, holds, alternatives }) => [
      reached,
      holds,
      ...alternatives.map((alternative) => alternative.holds),
    ]),
  ];
  const { table, renumber } = logic.export(conditions);
  const routes = outcomes.map(({ arm, when, prompts, name }, index): Route => ({
    span: spanOf(arm?.test ? placeOf(arm.test) : (arm?.node ?? nameNodeOf(m.root))),
    test: arm?.test && indexes.get(arm.test),
    when: renumber(when),
    condition: printed[index]!,
    prompts,
    name,
  }));
  const exported = tests.map((test, index): RouterTest => ({
    span: spanOf(placeOf(test)),
    source: sources[index]!,
    reached: renumber(test.reached),
    holds: renumber(test.holds),
    alternatives: test.row
      ? []
      : test.alternatives.map(({ node, holds }) => ({
          span: spanOf(node),
          source: sourceOf(node),
          holds: renumber(holds),
        })),
    parent: test.parent && indexes.get(test.parent),
    gives: gives.get(test) ?? [],
    secondStage: test.secondStage,
    negatesItself: negatesItself(test) || undefined,
    isOwn: !isRetried(test) && isOwnTest(test, byNode.get(test.node) ?? []),
  }));
  return {
    id: idOf(m.root),
    span: spanOf(nameNodeOf(m.root)),
    conditions: table,
    sites: sitesOf(m),
    tests: exported,
    routes,
    stages: [],
  };
}
