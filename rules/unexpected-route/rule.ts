import {
  defineRule,
  type Facts,
  finalRouters,
  listSome,
  nameOf,
  nearestNames,
  outcomesFor,
  promptNames,
  type Report,
} from "../../src/rule-api.js";

export default defineRule({
  id: "unexpected-route",
  severity: "error",
  summary: "A model id pinned under `expect` gets another prompt",
  *check(facts) {
    for (const [id, expected] of Object.entries(facts.settings.expect)) {
      const report = checkPin(facts, id, expected.replace(/^\.\//, ""));
      if (report) yield { ...report, witness: id, identity: [id, expected.replace(/.*[/#]/, "")], anchor: id };
    }
  },
});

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
  if (!answer) return unchecked(facts, id);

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

/** A pin that nothing checks would pass for ever. */
function unchecked({ settings }: Facts, id: string): Report | undefined {
  if (settings.source === undefined) return undefined;
  return {
    span: { path: settings.source, line: 1, column: 1, endLine: 1, endColumn: 2 },
    severity: "warning",
    message: `the route of "${id}" cannot be checked, because no router that looks at the model id was found`,
    help: "`promptwire map` lists the routers and the gaps; remove the entry if routing is gone",
  };
}
