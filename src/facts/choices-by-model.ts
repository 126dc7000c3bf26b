import { ALWAYS } from "../logic/diagram.js";
import { hintsAtModel } from "../logic/input-names.js";
import { judgeFor, testsPassed } from "../logic/rendering.js";
import { printAtom } from "../logic/terms.js";
import type { Condition } from "../model/condition.js";
import type { Draft } from "../model/drafts.js";
import { groupBy } from "../model/groups.js";
import type { ModelRoute } from "../model/results.js";
import type { Gap, Span } from "../model/span.js";
import { drafts } from "./drafts.js";
import type { Facts } from "./facts.js";
import { placeOf } from "./places.js";
import { finalRouters } from "./routing.js";

/** A prompt or a tool that only some models get. */
interface Chosen {
  prompt?: string;
  tool?: string;
  when: Condition;
  span: Span;
}

const MOST_BUILDERS = 8;

/** The builders that seem to add text by model, and whose text is in none of the drafts. */
function buildersBeside({ model }: Facts, drafted: readonly Draft[], routed: ReadonlySet<string>): string[] {
  const parts = drafted.flatMap(({ messages }) => messages.flatMap((message) => message.parts));
  const seen = new Set([...routed, ...parts.map(({ prompt }) => prompt)]);
  return model.builders
    .filter(({ id }) => !model.routers.some((router) => router.id === id))
    .filter(({ prompt: own, segments }) =>
      segments.some(
        ({ prompt = own, condition }) => prompt !== undefined && !seen.has(prompt) && hintsAtModel(condition),
      ),
    )
    .map(({ id }) => id)
    .slice(0, MOST_BUILDERS);
}

function routesOf(draft: Draft, id: string, routed: ReadonlySet<string>): ModelRoute[] {
  const holds = judgeFor(draft, id);
  const texts = draft.messages
    .flatMap(({ parts }) => parts)
    .filter(({ prompt, text }) => prompt !== undefined && !routed.has(prompt) && text.trim() !== "");
  const tools = draft.tools.map(({ name, when, span }) => ({ tool: name, when, span }));
  const chosen: Chosen[] = [...texts, ...tools].filter(({ when }) => when > ALWAYS && holds(when));
  const testOf = ({ when }: Chosen): string =>
    testsPassed(draft, when, id)
      .map((atom) => printAtom(atom, true))
      .join(" && ") || "otherwise";
  return groupBy(chosen, testOf).map((group) => {
    const prompts = [...new Set(group.flatMap(({ prompt }) => prompt ?? []))];
    const tools = group.flatMap(({ tool }) => tool ?? []);
    const route = { router: draft.id, ...placeOf(group[0].span), test: testOf(group[0]), certain: true };
    return { ...route, prompts, ...(tools.length > 0 && { tools }), failed: [], stages: [], bypasses: [] };
  });
}

/** What a model gets by its id from choices that are no router: a registry, a module, a paragraph, a tool. */
export function choicesFor(facts: Facts, id: string): { routes: ModelRoute[]; gaps: Gap[] } {
  const routed = new Set(finalRouters(facts).flatMap(({ routes }) => routes.flatMap(({ prompts }) => prompts)));
  const requests = buildersBeside(facts, drafts(facts), routed);
  const all = [...drafts(facts), ...((requests.length > 0 && facts.draft?.({ requests })) || [])];
  const gaps = new Map(all.flatMap((draft) => draft.gaps).map((gap) => [`${gap.path}:${gap.line}`, gap]));
  return { routes: all.flatMap((draft) => routesOf(draft, id, routed)), gaps: [...gaps.values()] };
}
