import { ALWAYS } from "../../logic/diagram.js";
import type { Draft, DraftOptions } from "../../model/drafts.js";
import type { Memo } from "../../model/memo.js";
import type { Model } from "../../model/model.js";
import type { Request } from "../../model/requests.js";
import type { Settings } from "../../model/settings.js";
import type { Snapshot } from "../../model/snapshot.js";
import { likelyMain, requestNamed } from "./choose.js";

export interface Analysed {
  snapshot: Snapshot;
  settings: Settings;
  model: Model;
  memo?: Memo;
}

/** Every prompt that can flow into the request, whatever its conditions. */
function outlineOf(model: Model, { id, span, chain, prompts, tools }: Request): Draft {
  const messages = (["system", "user"] as const).map((role) => ({
    role,
    parts: model.prompts
      .filter((prompt) => prompts.includes(prompt.id) && prompt.roles[0] === role)
      .map((prompt) => ({ text: prompt.text, when: ALWAYS, span: prompt.span, prompt: prompt.id })),
  }));
  return {
    id,
    span,
    origin: chain[0] ?? span,
    conditions: { atoms: [], nodes: [] },
    messages,
    tools: tools.map((name) => ({ name, description: [], when: ALWAYS, span })),
    assumed: [],
    inputs: [],
    gaps: [{ path: span.path, line: span.line, reason: "the conditions of this request are not evaluated" }],
  };
}

/** Evaluates requests along their whole way, with the model id left open. The main one is first. */
export function draftsOf({ model }: Analysed, { requests }: DraftOptions = {}): Draft[] {
  const chosen = requests?.map((name) => requestNamed(model, name)) ?? likelyMain(model);
  return chosen.map((request) => outlineOf(model, request));
}
