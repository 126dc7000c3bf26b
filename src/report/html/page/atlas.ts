import { callersIn } from "../../../facts/call-reach.js";
import { explainModel } from "../../../facts/explain-model.js";
import type { Facts } from "../../../facts/facts.js";
import type { Atlas, FindingDetails } from "../../../model/atlas.js";
import type { ExplainModel, MapRequest } from "../../../model/results.js";
import { SEVERITIES } from "../../wording.js";

export const atlas = JSON.parse(document.getElementById("atlas")?.textContent ?? "") as Atlas;
export const { map } = atlas;
export const { tools = [] } = map;
export const requests = (map.requests ?? []).map(withDraftedContent);
export const findings = SEVERITIES.flatMap((gravity) => atlas.findings.filter(({ severity }) => severity === gravity));
export const callersOf = callersIn(atlas.model.calls);

/** As much of the facts as explaining an id reads. The builders that it would ask for are among the drafts already. */
const facts = {
  model: { ...atlas.model, builders: [] },
  settings: atlas.settings,
  draft: () => atlas.drafts,
} as unknown as Facts;

/** Rendering a request can find prompts and tools that tracing it did not. */
function withDraftedContent(request: MapRequest): MapRequest {
  const draft = atlas.drafts.find(({ id }) => id === request.id);
  if (!draft) return request;
  const prompts = draft.messages.flatMap(({ parts }) => parts.flatMap(({ prompt }) => prompt ?? []));
  return {
    ...request,
    prompts: [...new Set([...request.prompts, ...prompts])],
    tools: [...new Set([...request.tools, ...draft.tools.map(({ name }) => name)])],
  };
}

/** The answer of `promptwire explain`, by the same code. */
export function explain(id: string): ExplainModel {
  return explainModel(facts, id);
}

export function findingsAbout(kind: keyof FindingDetails["about"], key: string): FindingDetails[] {
  return findings.filter(({ about }) => about[kind].includes(key));
}
