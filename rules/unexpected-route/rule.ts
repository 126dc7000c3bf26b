import {
  defineRule,
  type Facts,
  finalRouters,
  keyOfSpan,
  listSome,
  nameOf,
  nearestNames,
  outcomesFor,
  promptNames,
  type Report,
} from "../../src/rule-api.js";
import { groupBy, matchesId } from "../../src/rule-api/settings.js";

export default defineRule({
  id: "unexpected-route",
  severity: "error",
  summary: "A model id pinned under `expect` gets another prompt",
  *check(facts) {
    for (const [key, pinned] of Object.entries(facts.settings.expect)) {
      const expected = pinned.replace(/^\.\//, "");
      const reports = key.includes("*") ? checkPattern(facts, key, expected) : [checkPin(facts, key, expected)];
      for (const report of reports) {
        if (report) yield { witness: key, ...report, identity: [key, expected.replace(/.*[/#]/, "")], anchor: key };
      }
    }
  },
});

/** One report for each arm that takes ids of the pattern. An id belongs to its own key, or else the first that fits. */
function checkPattern(facts: Facts, pattern: string, expected: string): (Report | undefined)[] {
  const { expect, modelIds } = facts.settings;
  const matching = modelIds.filter((id) => matchesId(pattern, id));
  if (matching.length === 0) {
    const help = "correct the pattern, or add a list of your ids under `models`";
    return [unchecked(facts, pattern, "it matches no known id", help)];
  }
  if (finalRouters(facts).length === 0) return [withoutRouter(facts, pattern)];

  const keys = Object.keys(expect);
  const strays = matching
    .filter((id) => !Object.hasOwn(expect, id) && keys.find((key) => matchesId(key, id)) === pattern)
    .flatMap((id) => {
      const report = checkPin(facts, id, expected);
      return report ? [{ ...report, witness: id }] : [];
    });
  return groupBy(strays, ({ span }) => keyOfSpan(span)).map(([first, ...others]) => ({
    ...first,
    message: `${first.message} for "${pattern}"`,
    details: others.length > 0 ? [`so do ${listSome(others.map(({ witness }) => `"${witness}"`))}`] : undefined,
  }));
}

function checkPin(facts: Facts, id: string, expected: string): Report | undefined {
  const name = promptNames(facts);
  const isExpected = (prompt: string): boolean =>
    prompt === expected || prompt.endsWith(`/${expected}`) || prompt.endsWith(`#${expected}`);
  const all = finalRouters(facts);
  const offering = all.filter(({ routes }) => routes.some(({ prompts }) => prompts.some(isExpected)));
  const answers = (offering.length > 0 ? offering : all).map((router) => ({
    router,
    outcomes: outcomesFor(facts, router, id),
  }));
  // An answer that depends on run-time state may be the expected one.
  if (answers.some(({ outcomes }) => outcomes.some(({ route }) => route.prompts.some(isExpected)))) return undefined;
  const answer = answers.find(({ outcomes }) => outcomes.length > 0) ?? answers[0];
  if (!answer) return withoutRouter(facts, id);

  const { router, outcomes } = answer;
  const gets = listSome([...new Set(outcomes.flatMap(({ route }) => route.prompts.map(name)))]) || "no prompt";
  const wanted = router.routes.find(({ prompts }) => prompts.some(isExpected));
  const ids = facts.model.prompts.map((prompt) => prompt.id);
  const [nearest] = ids.some(isExpected) ? [] : nearestNames(expected, ids);
  const route = outcomes.at(-1)?.route;
  return {
    span: route?.span ?? router.span,
    message: `"${id}" gets ${gets}, but the configuration expects ${name(expected)}`,
    label: route?.test === undefined ? `"${id}" falls through to here` : `takes "${id}"`,
    related: wanted ? [{ span: wanted.span, message: `gives ${name(expected)}` }] : [],
    help: wanted
      ? `change the tests of ${nameOf(router.id)} so that the id reaches ${name(expected)}, or update \`expect\``
      : `no router gives ${expected}; ${nearest ? `is ${nearest} meant?` : "add a route to it, or update `expect`"}`,
  };
}

function withoutRouter(facts: Facts, key: string): Report | undefined {
  const help = "`promptwire map` lists the routers and the gaps; remove the entry if routing is gone";
  return unchecked(facts, key, "no router that looks at the model id was found", help);
}

/** A pin that nothing checks would pass for ever. */
function unchecked({ settings }: Facts, key: string, reason: string, help: string): Report | undefined {
  if (settings.source === undefined) return undefined;
  return {
    span: { path: settings.source, line: 1, column: 1, endLine: 1, endColumn: 2 },
    severity: "warning",
    message: `the route of "${key}" cannot be checked, because ${reason}`,
    help,
  };
}
