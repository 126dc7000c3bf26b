import { isModelId } from "../../../logic/input-names.js";
import type { Printer } from "../../../logic/print.js";
import { childrenOf, inputsOf, printTerm } from "../../../logic/terms.js";
import type { Term } from "../../../model/condition.js";
import type { AtomSite, RouterTest } from "../../../model/routers.js";
import { groupBy, indexBy } from "../../../model/groups.js";
import { ts, type TS } from "../../compiler.js";
import type { Machine } from "../../evaluator/state/machine.js";
import { contains, sourceOf } from "../../syntax.js";
import { negatesItself } from "../../evaluator/core/tests.js";
import type { TracedTest } from "../../evaluator/state/trace.js";
import { spanOf } from "../../spans.js";
import { isImpossible } from "../../../logic/solve.js";

const TEST_SOURCE_LENGTH = 160;

export function lineageOf(test: TracedTest | undefined): TracedTest[] {
  return test ? [...lineageOf(test.parent), test] : [];
}

/** For a table, the row's own test or needle; otherwise the test as written. */
export function placeOf({ node, row, probes, isLookup }: TracedTest): TS.Node {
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
  if (test.isLookup || test.isFallenInto) return false;
  if (!test.row) return test.frame.role === "root" && sameNode.length === 1;
  const place = placeOf(test);
  return (
    (place !== test.node && place !== test.row) ||
    test.probes.some(({ needleNode }) => needleNode === place) ||
    sameNode.some(({ holds }) => holds !== test.holds)
  );
}

/** A table that is searched twice has rows that only the first search can reach. They are not dead. */
export function retriedTests({ logic, trace }: Machine): Set<TracedTest> {
  const isTaken = ({ reached, holds }: TracedTest): boolean => !logic.excludes(reached, holds);
  const inRows = trace.tests.filter(({ row }) => row !== undefined && ts.isExpression(row));
  const takenRows = new Set(inRows.filter(isTaken).map(({ row }) => row));
  return new Set(inRows.filter((test) => takenRows.has(test.row) && !isTaken(test)));
}

/** A loop may try the same needles on one subject after another. Such a test is dead only if it is on every pass. */
function testsThatVary({ logic }: Machine, byNode: ReadonlyMap<TS.Node, TracedTest[]>): Set<TracedTest> {
  const needlesOf = ({ probes }: TracedTest): string =>
    [...new Set(probes.map(({ needleNode }) => `${needleNode.getSourceFile().fileName}:${needleNode.pos}`))].join();
  const isTaken = ({ reached, holds }: TracedTest): boolean => !isImpossible(logic, logic.and(reached, holds));
  const passes = [...byNode.values()].flatMap((tests) =>
    groupBy(
      tests.filter(({ row }) => row),
      needlesOf,
    ),
  );
  return new Set(passes.filter((tests) => tests.length > 1 && tests.some(isTaken)).flat());
}

function unknownsIn(term: Term): Term[] {
  return term.op === "unknown" ? [term] : childrenOf(term).flatMap(unknownsIn);
}

export function noteUnknownTests(m: Machine, tests: readonly TracedTest[]): void {
  const isAboutModel = (term: Term): boolean => inputsOf(term).some(isModelId);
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

export function sitesOf(m: Machine): (AtomSite | null)[] {
  const sites: (AtomSite | null)[] = m.logic.atoms.map(() => null);
  for (const { index, node, needleNode } of m.trace.probes)
    sites[index] ??= { span: spanOf(node), needleSpan: spanOf(needleNode) };
  return sites;
}

/** The tests as plain data, with their conditions still numbered as in the evaluation. */
export function describeTests(
  m: Machine,
  printer: Printer,
  tests: readonly TracedTest[],
  gives: ReadonlyMap<TracedTest, string[]>,
): RouterTest[] {
  const byNode = indexBy(m.trace.tests, ({ node }) => node);
  const retried = retriedTests(m);
  const variable = testsThatVary(m, byNode);
  return tests.map((test) => {
    const isSpelledOut = !test.row && contains(m.root, test.node) && !ts.isCaseClause(test.node.parent);
    const alternatives = test.row ? [] : test.alternatives;
    return {
      span: spanOf(placeOf(test)),
      source: isSpelledOut ? sourceOf(test.node, TEST_SOURCE_LENGTH) : printer.print(test.holds),
      reached: test.reached,
      holds: test.holds,
      alternatives: alternatives.map(({ node, holds }) => ({ span: spanOf(node), source: sourceOf(node), holds })),
      parent: test.parent && tests.indexOf(test.parent),
      gives: gives.get(test) ?? [],
      secondStage: test.secondStage,
      negatesItself: negatesItself(test) || undefined,
      hasBareString:
        test.alternatives.some(({ node }) => ts.isStringLiteralLike(node) && node.text !== "") || undefined,
      isOwn: !retried.has(test) && !variable.has(test) && isOwnTest(test, byNode.get(test.node) ?? []),
    };
  });
}
