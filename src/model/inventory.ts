import type { InlineSuppression, MissingPrompt, Prompt } from "./prompt.js";
import type { Gap } from "./span.js";

/** What discovery finds. It does not depend on evaluation, so a gap there cannot invent a dead prompt. */
export interface Inventory {
  prompts: Prompt[];
  missing: MissingPrompt[];
  suppressions: InlineSuppression[];
  gaps: Gap[];
}
