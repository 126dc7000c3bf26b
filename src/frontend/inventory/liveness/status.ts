import type { Prompt } from "../../../model/prompt.js";
import { MODULE_BODY } from "../../modules/top-level.js";
import type { SourcePrompt } from "../text/source-prompts.js";
import { importSites, type Wiring } from "./wiring.js";

/** A prompt in source, with whether production code reaches it, and from where. */
export function withStatus(wiring: Wiring, { isUnreadLocal, ...prompt }: SourcePrompt): Prompt {
  const { path } = prompt.span;
  const name = prompt.owner?.name ?? MODULE_BODY;
  if (!wiring.liveness.isLive(path, name))
    return { ...prompt, status: "dead", loaders: [], death: wiring.deaths.ofDeclaration(path, name) };
  if (isUnreadLocal) {
    // The declaration around it is live, so the finding must not point there.
    const owner = { name: prompt.id.slice(path.length + 1), span: prompt.span };
    return { ...prompt, owner, status: "dead", loaders: [], death: { cause: "unnamed", evidence: [] } };
  }
  return { ...prompt, status: "live", loaders: name === MODULE_BODY ? [] : importSites(wiring, path, name) };
}
