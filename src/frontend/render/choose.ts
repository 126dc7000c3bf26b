import { PromptwireError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import type { Request } from "../../model/requests.js";
import { nearestNames } from "../../prose/nearest.js";

const MOST_REQUESTS = 12;
/** How much less a prompt counts that is not known to be system text. */
const OTHER_ROLES = 0.1;

/** A function that builds text, as if its result were sent as the system prompt. */
function asRequests({ builders }: Model): Request[] {
  return builders.map(({ id, span, prompt, segments }) => ({
    id,
    span,
    api: "",
    chain: [span],
    parts: {},
    resolved: "fully",
    prompts: [...new Set([prompt, ...segments.map((segment) => segment.prompt)])].filter((it) => it !== undefined),
    tools: [],
    hasOtherTools: false,
  }));
}

function matching(requests: readonly Request[], name: string): Request[] {
  const partial = requests.filter(({ id }) => id.includes(name));
  const closer = [partial.filter(({ id }) => id === name), partial.filter(({ id }) => id.endsWith(name))];
  return closer.find(({ length }) => length === 1) ?? partial;
}

/** The request with that id, or the only one whose id holds it. Failing that, such a builder. */
export function requestNamed(model: Model, name: string): Request {
  const builders = matching(asRequests(model), name);
  const requests = matching(model.requests, name);
  const isBuilder = builders[0]?.id === name && requests[0]?.id !== name;
  const fitting = requests.length > 0 && !isBuilder ? requests : builders;
  if (fitting.length === 1) return fitting[0]!;
  if (fitting.length > 1) {
    const ids = fitting.map(({ id }) => id).join(", ");
    throw new PromptwireError(`"${name}" fits several requests: ${ids}. Give more of the id.`);
  }
  const nearest = nearestNames(
    name,
    model.requests.map(({ id }) => id),
  );
  const hint = nearest.length > 0 ? `Did you mean ${nearest.join(" or ")}?` : "`promptwire map` lists them.";
  throw new PromptwireError(`No request is named "${name}". ${hint}`);
}

/** The requests that may have the most system text, by the prompts that flow into them. */
export function likelyMain({ prompts, requests }: Model): Request[] {
  const weights = new Map(
    prompts.map(({ id, text, roles }) => [id, text.length * (roles.includes("system") ? 1 : OTHER_ROLES)]),
  );
  return requests
    .map((request) => ({ request, weight: request.prompts.reduce((sum, id) => sum + (weights.get(id) ?? 0), 0) }))
    .sort((a, b) => b.weight - a.weight || a.request.chain.length - b.request.chain.length)
    .slice(0, MOST_REQUESTS)
    .map(({ request }) => request);
}
