import type { Finding, Place, PromptMap } from "./results.js";
import type { Router } from "./routers.js";

/** A group of copies, with their text. */
export interface CopyView {
  title: string;
  copies: (Place & { prompt: string; text: string })[];
}

/** The map with all that its HTML page needs. */
export interface Atlas {
  name: string;
  map: PromptMap;
  findings: Finding[];
  copies: CopyView[];
  /** The text of each prompt, and the last line of the source that holds it. */
  texts: { prompt: string; text: string; endLine: number }[];
  /** Enough to route an id in the browser. */
  routers: Router[];
  modelIds: string[];
}
