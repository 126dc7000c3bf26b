import { PromptwireError } from "../../model/errors.js";
import type { Rendering } from "../../model/results.js";
import { redactDeep } from "../findings/redact-deep.js";
import { isEmpty, noPrompts } from "../rules/lint.js";
import { Session, spelledOut } from "../session/session.js";
import { checkOptions, type RenderOptions } from "./options.js";

/** What one model is sent: the messages in order, the tools, and the tokens of each. */
export async function render(options: RenderOptions): Promise<Rendering> {
  checkOptions(options, ["set", "request"], "model");
  const { model: modelId, set = {}, request } = options;
  return Session.run(options, (session) => {
    const tree = session.ours();
    return session.remember(["render", modelId, request, spelledOut(set)], [tree], async () => {
      const facts = await session.factsOf(tree);
      if (isEmpty(facts.model)) throw await noPrompts(session, tree);
      const drafts = facts.draft?.({ modelId, set, requests: request === undefined ? undefined : [request] }) ?? [];
      if (drafts.length === 0) {
        throw new PromptwireError(
          `No call that sends a request was found in ${tree.name} of ${session.scope.root}. Name the repository's own ` +
            'under "requests" in promptwire.config.json, or name a function that builds the text with --request.',
        );
      }
      const { renderedFor } = await import("../../facts/rendered.js");
      const others = facts.model.requests
        .filter(({ id }) => !drafts.some((draft) => draft.id === id))
        .map(({ id, span: { path, line } }) => ({ id, path, line }));
      const requests = drafts.map((draft) => renderedFor(draft, modelId));
      return redactDeep<Rendering>({ version: 1, model: modelId, requests, others });
    });
  });
}
