import {
  admitUnfinishedSearches,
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
  *check(facts) {
    const shadows = facts.model.routers.flatMap((router) => shadowsOf(facts, router));
    for (const [shadow] of groupBySpan(shadows)) yield report(facts, shadow);
    admitUnfinishedSearches(facts);
  },
});

const FIRST_WINS = {
  fate: "is never reached",
  other: "earlier",
  label: "never true here",
  wins: "first",
  move: "above",
};
const LAST_WINS = { fate: "changes nothing", other: "later", label: "always replaced", wins: "last", move: "below" };

function report(facts: Facts, shadow: Shadow): Report {
  const { test, span, source, isAlternative, isOverwritten, takers, isTakerAlwaysTrue, witness } = shadow;
  const words = isOverwritten ? LAST_WINS : FIRST_WINS;
  const givenBy = ({ gives }: RouterTest): string => listSome(gives.map(promptNames(facts))) || "no prompt";
  const isHarmless = takers.every(({ gives }) => gives.join() === test.gives.join());
  const lines = listSome([...new Set(takers.map((taker) => String(taker.span.line)))]);
  const others = `${takers.length > 1 ? "lines" : "line"} ${lines}`;
  const outcome = isHarmless
    ? `${source} ${words.fate}, but the ${words.other} test gives ${givenBy(test)} anyway`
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
    label: words.label,
    related: takers
      .slice(0, MOST_RELATED)
      .map((taker) => ({ span: taker.span, message: `matches ${words.wins} and gives ${givenBy(taker)}` })),
    witness: witness?.value,
    example: witness && !isHarmless ? `${value} gets ${givenBy(witness.taker)} instead of ${givenBy(test)}` : undefined,
    help: isHarmless
      ? "delete the test"
      : `move this test ${words.move} ${others}, or delete it if ${intended} is intended`,
    cause: `${first!.span.path}:${first!.span.line} matches ${words.wins}`,
    identity: [needlesIn(source)],
    details: first!.hasBareString
      ? [`the test on ${others} always holds, since one of its alternatives is a bare string`]
      : isTakerAlwaysTrue
        ? [`the test on line ${first!.span.line} is true for every input`]
        : undefined,
  };
}

/** The strings of a test outlast a change of its variable's name, its quotes or its syntax. */
function needlesIn(source: string): string {
  const strings = [...source.matchAll(/(["'`])(.*?)\1|\/(.+)\/[a-z]*/g)].map((match) => match[2] ?? match[3]);
  return strings.length > 0 ? strings.join("\n") : source.replace(/\s/g, "");
}
