import { assumedFor, messagesFor, type RenderingOptions, toolsFor } from "../logic/rendering.js";
import type { Draft, RenderedRequest } from "../model/drafts.js";
import { estimateTokens } from "../prose/token-estimate.js";
import { drafts } from "./drafts.js";
import type { Facts } from "./facts.js";
import { placeOf } from "./places.js";

/** The drafts of the likely main requests, and then of those among `ids` that are not one of them. */
export function draftsWith(facts: Facts, ids: readonly string[]): Draft[] {
  const main = drafts(facts);
  const further = [...new Set(ids)].filter((id) => !main.some((draft) => draft.id === id));
  return further.length === 0 ? main : [...main, ...(facts.draft?.({ requests: further }) ?? [])];
}

/** A request as one model gets it, with its size. */
export function renderedFor(draft: Draft, id: string, options: RenderingOptions = {}): RenderedRequest {
  const messages = messagesFor(draft, id, options).map(({ role, text, parts }) => ({
    role,
    text,
    tokens: estimateTokens(text),
    segments: parts.map((part) => ({
      ...placeOf(part.span),
      text: part.text,
      condition: "always",
      clauses: [],
      prompt: part.prompt,
    })),
  }));
  const tools = toolsFor(draft, id, options).map(({ name, description }) => ({
    name,
    description,
    tokens: estimateTokens(`${name} ${description}`),
  }));
  return {
    id: draft.id,
    ...placeOf(draft.span),
    tokens: [...messages, ...tools].reduce((sum, { tokens }) => sum + tokens, 0),
    messages,
    tools,
    assumed: assumedFor(draft, id),
    gaps: draft.gaps,
  };
}
