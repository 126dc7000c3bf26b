import { PromptwireError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import type { Request } from "../../model/requests.js";
import { nearestNames } from "../../prose/nearest.js";

const MOST_REQUESTS = 6;

/** The request with that id, or the only one whose id holds it. */
export function requestNamed({ requests }: Model, name: string): Request {
  const exact = requests.find(({ id }) => id === name);
  const partial = requests.filter(({ id }) => id.includes(name));
  const ending = partial.filter(({ id }) => id.endsWith(name));
  const [found, other] = exact ? [exact] : ending.length === 1 ? ending : partial;
  if (found && !other) return found;
  const ids = (found ? partial : requests).map(({ id }) => id);
  if (found) throw new PromptwireError(`"${name}" fits several requests: ${ids.join(", ")}. Give more of the id.`);
  const nearest = nearestNames(name, ids);
  const hint = nearest.length > 0 ? `Did you mean ${nearest.join(" or ")}?` : "`promptwire map` lists them.";
  throw new PromptwireError(`No request is named "${name}". ${hint}`);
}

/** The requests that may have the most system text, by the prompts that flow into them. */
export function likelyMain({ prompts, requests }: Model): Request[] {
  const weights = new Map(
    prompts.map(({ id, text, roles }) => [id, text.length * (roles.includes("system") ? 1 : 0.1)]),
  );
  return requests
    .map((request) => ({ request, weight: request.prompts.reduce((sum, id) => sum + (weights.get(id) ?? 0), 0) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_REQUESTS)
    .map(({ request }) => request);
}
