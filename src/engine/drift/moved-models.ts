import type { Facts } from "../../facts/facts.js";
import { modelRouters, outcomesFor } from "../../facts/routing.js";
import type { Route, Router } from "../../model/routers.js";
import type { Changes } from "../../model/results.js";
import { compareText } from "../findings/order.js";
import { matcherOf } from "../../snapshot/path-patterns.js";
import { pairFunctions } from "./functions.js";

type Move = Changes["moved"][number];

/** One thing that a model may get from a router. */
interface Answer {
  /** As its own tree names it. */
  shown: string;
  /** As the later tree names it, so that a renamed prompt moves nobody. */
  key: string;
  condition?: string;
}

/** A function that gives a model its prompt. */
interface Chooser {
  id: string;
  path: string;
  looksAtModel: boolean;
  gives: string[];
  answersFor(modelId: string): Answer[];
}

const NO_PROMPT = "no prompt";

export function movedModels(
  earlier: Facts,
  later: Facts,
  renames: ReadonlyMap<string, string>,
  modelIds: readonly string[],
): Move[] {
  const moves = new Map<string, Move>();
  const isIgnored = matcherOf(later.settings.ignore);
  const pairs = pairFunctions(choosersOf(earlier, renames), choosersOf(later, new Map()), ({ gives }) => gives);
  for (const [before, after] of pairs) {
    if ((!before.looksAtModel && !after.looksAtModel) || isIgnored(after.path)) continue;
    for (const model of modelIds) {
      for (const { from, to, condition } of movesBetween(before.answersFor(model), after.answersFor(model))) {
        const key = JSON.stringify([after.id, from, to, condition]);
        const move = moves.get(key) ?? { router: after.id, from, to, models: [], condition };
        if (move.models.at(-1) !== model) move.models.push(model);
        moves.set(key, move);
      }
    }
  }
  return [...moves]
    .sort(([aKey, a], [bKey, b]) => b.models.length - a.models.length || compareText(aKey, bKey))
    .map(([, move]) => ({ ...move, models: move.models.sort() }));
}

function choosersOf(facts: Facts, renames: ReadonlyMap<string, string>): Chooser[] {
  const { routers, builders } = facts.model;
  const answerOf = ({ prompts, name }: Pick<Route, "prompts" | "name">, condition?: string): Answer => {
    const label = (ids: string[]): string => ids.join(" + ") || (name === undefined ? NO_PROMPT : `"${name}"`);
    return { shown: label(prompts), key: label(prompts.map((id) => renames.get(id) ?? id)), condition };
  };
  const ofModels = new Set(modelRouters(facts));
  // A first stage moves a model only as far as the router that calls it does.
  const stages = new Set([...ofModels].flatMap((router) => router.stages));
  const isShown = ({ id, routes }: Router): boolean => !stages.has(id) || routes.some(({ prompts }) => prompts[0]);

  const routed = routers.filter(isShown).map((router): Chooser => {
    const looksAtModel = ofModels.has(router);
    const forAll = router.routes.map((route) => answerOf(route, route.condition));
    const answersFor = (model: string): Answer[] =>
      looksAtModel
        ? outcomesFor(facts, router, model).map(({ route, certain, condition }) =>
            answerOf(route, certain ? undefined : condition),
          )
        : forAll;
    return { id: router.id, path: router.span.path, looksAtModel, gives: forAll.map(({ key }) => key), answersFor };
  });

  // Before a router is written, and after it is taken out, its function gives every model the same.
  const routerIds = new Set(routers.map(({ id }) => id));
  const unrouted = builders.flatMap(({ id, span, segments }): Chooser[] => {
    const prompts = [...new Set(segments.flatMap(({ prompt }) => (prompt && prompt !== id ? [prompt] : [])))];
    if (routerIds.has(id) || prompts.length !== 1) return [];
    const answer = answerOf({ prompts });
    return [{ id, path: span.path, looksAtModel: false, gives: [answer.key], answersFor: () => [answer] }];
  });
  return [...routed, ...unrouted];
}

/** Where other inputs matter, a model has several answers on each side. */
function movesBetween(before: Answer[], after: Answer[]): Pick<Move, "from" | "to" | "condition">[] {
  const same = (a: Answer, b: Answer): boolean => a.key === b.key && a.condition === b.condition;
  const old = before.filter((answer) => !after.some((other) => same(answer, other)));
  const fresh = after.filter((answer) => !before.some((other) => same(answer, other)));
  const moves: [Answer, Answer, string | undefined][] = [];

  const twinOf = (answer: Answer, others: Answer[]): Answer | undefined =>
    others.find(({ condition }) => condition === answer.condition);
  const missingFrom = (others: Answer[]) => (answer: Answer) => !others.some(({ key }) => key === answer.key);
  for (const to of fresh) {
    const from = twinOf(to, old);
    if (from) moves.push([from, to, to.condition]);
  }
  const [oldLeft, freshLeft] = [old.filter((one) => !twinOf(one, fresh)), fresh.filter((one) => !twinOf(one, old))];
  const [lost, gained] = [oldLeft.filter(missingFrom(after)), freshLeft.filter(missingFrom(before))];

  // A new arm takes its models from the arms after it, and a deleted one leaves them to those: the last at least.
  for (const to of gained) {
    for (const from of lost.length > 0 ? lost : (oldLeft.length > 0 ? oldLeft : before).slice(-1)) {
      moves.push([from, to, to.condition ?? from.condition]);
    }
  }
  for (const from of gained.length === 0 ? lost : []) {
    for (const to of (freshLeft.length > 0 ? freshLeft : after).slice(-1)) moves.push([from, to, from.condition]);
  }
  return moves.map(([from, to, condition]) => ({ from: from.shown, to: to.shown, condition }));
}
