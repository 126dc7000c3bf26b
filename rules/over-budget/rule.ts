import { defineRule, type Facts, listSome, nameOf, promptNames, promptsById, type Report } from "../../src/rule-api.js";
import { type Draft, groupsOf } from "../../src/rule-api/drafts.js";
import { groupBy, matchesId } from "../../src/rule-api/settings.js";
import { draftsWith, estimateTokens, renderedFor } from "../../src/rule-api/sizes.js";

const MOST_PARTS = 4;

/** Models that have one budget, and get the same request. */
interface Excess {
  ids: string[];
  pattern: string;
  budget: number;
  request: ReturnType<typeof renderedFor>;
}

export default defineRule({
  id: "over-budget",
  severity: "warning",
  summary: "A request is larger than `maxTokens` allows",
  *check(facts) {
    const budgets = budgetsOf(facts);
    if (budgets.length === 0) return;
    const least = Math.min(...budgets.map(({ budget }) => budget));
    for (const draft of draftsWith(facts, mayExceed(facts, least))) {
      const excesses = budgets.flatMap(({ ids, pattern, budget }) =>
        groupsOf([draft], ids)
          .map((alike) => ({ ids: alike, pattern, budget, request: renderedFor(draft, shortest(alike)) }))
          .filter(({ request }) => request.tokens > budget),
      );
      if (excesses.length > 0) yield report(facts, draft, excesses);
    }
  },
});

/** The ids of each key. A key without `*` is an id itself, whether or not it is known. */
function budgetsOf({ settings: { maxTokens, modelIds } }: Facts): Omit<Excess, "request">[] {
  const named = maxTokens.map(([pattern]) => pattern).filter((pattern) => !pattern.includes("*"));
  const unclaimed = new Set([...modelIds, ...named]);
  return maxTokens
    .map(([pattern, budget]) => {
      const ids = [...unclaimed].filter((id) => matchesId(pattern, id) && unclaimed.delete(id));
      return { ids, pattern, budget };
    })
    .filter(({ ids }) => ids.length > 0);
}

/** The requests whose prompts, all together, are over the budget. The others are not worth evaluating. */
function mayExceed(facts: Facts, budget: number): string[] {
  const { requests, tools } = facts.model;
  const sizes = new Map([...promptsById(facts)].map(([id, { text }]) => [id, estimateTokens(text)]));
  return requests
    .filter((request) => {
      const described = tools.filter(({ name }) => request.tools.includes(name)).flatMap(({ prompts }) => prompts);
      const prompts = new Set([...request.prompts, ...described]);
      return [...prompts].reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0) > budget;
    })
    .map(({ id }) => id);
}

function shortest(ids: readonly string[]): string {
  return ids.reduce((best, id) => (id.length < best.length ? id : best));
}

function report(facts: Facts, { id, span, origin }: Draft, excesses: Excess[]): Report {
  const over = ({ request, budget }: Excess): number => request.tokens - budget;
  const worstFirst = excesses.toSorted((a, b) => over(b) - over(a));
  const { ids, pattern, budget, request } = worstFirst[0]!;
  const witness = shortest(ids);
  const all = [...new Set([witness, ...worstFirst.flatMap((excess) => excess.ids)])];
  const isApart = origin.path !== span.path || origin.line !== span.line;
  return {
    span,
    message: `${nameOf(id)} sends about ${request.tokens} tokens to "${witness}", and the budget for "${pattern}" is ${budget}`,
    label: "over its budget",
    related: isApart ? [{ span: origin, message: "supplies the text" }] : [],
    witness,
    details: [`models: ${listSome(all)}`, `largest parts: ${largestParts(facts, request)}`],
    help: `shorten those parts, or raise \`maxTokens\`; \`promptwire render ${witness} --request ${id}\` shows the text`,
    identity: [nameOf(id)],
  };
}

function largestParts(facts: Facts, { messages, tools }: Excess["request"]): string {
  const name = promptNames(facts);
  const segments = messages.flatMap((message) => message.segments);
  const texts = groupBy(segments, ({ prompt, path }) => prompt ?? path).map((same) => ({
    label: same[0].prompt === undefined ? same[0].path : name(same[0].prompt),
    tokens: estimateTokens(same.map(({ text }) => text).join("")),
  }));
  return [...texts, ...tools.map((tool) => ({ label: `the tool ${tool.name}`, tokens: tool.tokens }))]
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, MOST_PARTS)
    .map(({ label, tokens }) => `${label} (${tokens})`)
    .join(", ");
}
