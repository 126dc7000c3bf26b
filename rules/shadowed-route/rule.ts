import {
  defineRule,
  type Facts,
  groupBySpan,
  listSome,
  promptNames,
  type Report,
  type RouterTest,
  type Shadow,
  shadowsOf,
} from "../../src/rule-api.js";

const MOST_RELATED = 5;

export default defineRule({
  id: "shadowed-route",
  severity: "error",
  summary: "Earlier arms of a router always take what a later one tests for",
  check(facts) {
    const shadows = facts.model.routers.flatMap((router) => shadowsOf(facts, router));
    return groupBySpan(shadows).map(([shadow]) => report(facts, shadow));
  },
});

function report(facts: Facts, { test, span, source, isAlternative, takers, witness }: Shadow): Report {
  const givenBy = ({ gives }: RouterTest): string => listSome(gives.map(promptNames(facts))) || "no prompt";
  const isHarmless = takers.every(({ gives }) => gives.join() === test.gives.join());
  const lines = listSome([...new Set(takers.map((taker) => String(taker.span.line)))]);
  const earlier = `${takers.length > 1 ? "lines" : "line"} ${lines}`;
  const outcome = isHarmless
    ? `${source} is never reached, but the earlier test gives ${givenBy(test)} anyway`
    : isAlternative || test.gives.length === 0
      ? `${source} is never true here, so what it matches does not get ${test.gives.length === 0 ? "this arm" : givenBy(test)}`
      : `no model can reach ${givenBy(test)} through ${source}`;
  const [first] = takers;
  const intended = takers.length === 1 ? givenBy(first!) : "what they give";
  const value = witness && (witness.value.includes("=") ? witness.value : JSON.stringify(witness.value));
  return {
    span,
    severity: isHarmless ? "note" : undefined,
    message: outcome,
    label: "never true here",
    related: takers
      .slice(0, MOST_RELATED)
      .map((taker) => ({ span: taker.span, message: `matches first and gives ${givenBy(taker)}` })),
    witness: witness?.value,
    example: witness && !isHarmless ? `${value} gets ${givenBy(witness.taker)} instead of ${givenBy(test)}` : undefined,
    help: isHarmless ? "delete the test" : `move this test above ${earlier}, or delete it if ${intended} is intended`,
    cause: `${first!.span.path}:${first!.span.line} matches first`,
    identity: [needlesIn(source)],
    anchor: test.gives.map(promptNames(facts)).join(),
  };
}

/** The strings of a test outlast a change of its variable's name, its quotes or its syntax. */
function needlesIn(source: string): string {
  const strings = [...source.matchAll(/(["'`])(.*?)\1|\/(.+)\/[a-z]*/g)].map((match) => match[2] ?? match[3]);
  return strings.length > 0 ? strings.join("\n") : source.replace(/\s/g, "");
}
