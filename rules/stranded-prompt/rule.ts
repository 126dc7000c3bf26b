import {
  defineRule,
  type Facts,
  finalRouters,
  impossibleTestsOf,
  listSome,
  livePrompts,
  modelRouters,
  modelsOfPrompt,
  nameOf,
  outcomesFor,
  type Prompt,
  promptNames,
  promptsById,
  type Report,
  type Router,
  type RouterTest,
  shadowsOf,
} from "../../src/rule-api.js";

type Route = Router["routes"][number];

export default defineRule({
  id: "stranded-prompt",
  severity: "warning",
  summary: "A change takes the last known model off a prompt",
  needsBase: true,
  *check(facts) {
    const { base } = facts;
    if (!base) return;
    const known = new Set(facts.settings.modelIds);
    for (const prompt of livePrompts(facts)) {
      const gives = ({ prompts }: Route): boolean => prompts.includes(prompt.id);
      const router = finalRouters(facts).find(({ routes }) => routes.some(gives));
      if (!router || modelsOfPrompt(facts, prompt.id).length > 0) continue;
      const earlier = earlierSelf(base, prompt);
      const lost = earlier ? modelsOfPrompt(base, earlier.id).filter((id) => known.has(id)) : [];
      const routes = router.routes.filter(gives);
      if (lost.length === 0 || routes.some((route) => isReportedDead(facts, router, route))) continue;
      if (!hasOtherWay(facts, router, prompt)) yield report(facts, router, routes[0]!, prompt, lost);
    }
  },
});

function earlierSelf(base: Facts, { id, text }: Prompt): Prompt | undefined {
  return promptsById(base).get(id) ?? base.model.prompts.find((prompt) => prompt.text === text);
}

/** Whether `shadowed-route` or `impossible-condition` speaks of the arm's test, or of one around it. */
function isReportedDead(facts: Facts, router: Router, route: Route): boolean {
  const faults = [...shadowsOf(facts, router).filter((it) => !it.isAlternative), ...impossibleTestsOf(facts, router)];
  const testAt = (index: number | undefined): RouterTest | undefined => router.tests[index ?? -1];
  for (let test = testAt(route.test); test; test = testAt(test.parent)) {
    if (faults.some((fault) => fault.test === test)) return true;
  }
  return false;
}

/** What goes through the router holds its other prompts too, so whatever holds this one alone has it from elsewhere. */
function hasOtherWay(facts: Facts, router: Router, { id }: Prompt): boolean {
  const { routers, builders, requests } = facts.model;
  const promptsOf = ({ routes }: Router): string[] => routes.flatMap(({ prompts }) => prompts);
  const others = promptsOf(router).filter((prompt) => prompt !== id);
  const holders = [
    ...routers.filter((other) => !modelRouters(facts).includes(other)).map(promptsOf),
    ...builders.filter((it) => it.id !== id).map(({ segments }) => segments.flatMap(({ prompt }) => prompt ?? [])),
    ...requests.map(({ prompts }) => prompts),
  ];
  const holdsAlone = (held: string[]): boolean => held.includes(id) && !others.some((other) => held.includes(other));
  const isAlwaysEmitted = builders.some(
    (it) => it.id !== id && it.segments.some(({ prompt, clauses }) => prompt === id && clauses.length === 0),
  );
  return isAlwaysEmitted || (others.length > 0 && holders.some(holdsAlone));
}

function report(facts: Facts, router: Router, route: Route, { id }: Prompt, lost: string[]): Report {
  const name = promptNames(facts);
  const byLength = lost.toSorted((a, b) => a.length - b.length);
  const witness = byLength[0]!;
  const taker = outcomesFor(facts, router, witness).at(-1)?.route;
  const instead = listSome(taker?.prompts.map(name) ?? []) || "no prompt";
  const isTakenEarlier = taker?.test !== undefined && taker.test < (route.test ?? Infinity);
  return {
    span: route.span,
    message: `no known model gets ${name(id)} any more; ${lost.length} did before this change`,
    label: "no known id gets here",
    related: taker ? [{ span: taker.span, message: `now takes "${witness}" and gives ${instead}` }] : [],
    witness,
    example: `"${witness}" gets ${instead} instead of ${name(id)}`,
    details: [`models: ${listSome(byLength)}`],
    help:
      `${isTakenEarlier ? `move this arm above line ${taker.span.line}` : `correct the tests of ${nameOf(router.id)}`}, ` +
      "or delete the arm and its prompt if the change is intended",
    identity: [id.replace(/.*[/#]/, "")],
  };
}
