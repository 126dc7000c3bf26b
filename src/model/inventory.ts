import type { InlineSuppression, MissingPrompt, Prompt } from "./prompt.js";
import type { Request, Tool } from "./requests.js";
import type { Gap } from "./span.js";

/** What discovery finds. It does not depend on evaluation, so a gap there cannot invent a dead prompt. */
export interface Inventory {
  prompts: Prompt[];
  requests: Request[];
  tools: Tool[];
  missing: MissingPrompt[];
  suppressions: InlineSuppression[];
  gaps: Gap[];
}
