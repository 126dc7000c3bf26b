import type { Call } from "./builders.js";
import type { Draft } from "./drafts.js";
import type { ExplainPrompt, Finding, Place, PromptMap } from "./results.js";
import type { Router } from "./routers.js";
import type { Settings } from "./settings.js";

/** A group of copies, with their text. */
export interface CopyView {
  title: string;
  copies: (Place & { prompt: string; text: string })[];
}

/** What the page says of a prompt besides its entry in the map. */
export interface PromptDetails extends Pick<ExplainPrompt, "id" | "reason" | "loaders" | "routes"> {
  /** `router` is set, and `condition` is not, where the builder only passes on a router's choice. */
  builders: { builder: string; condition?: string; router?: string }[];
  /** Production code loads it, but only for routes that nothing can take. */
  isUnreachable: boolean;
  /** The source line of each line of its text. Absent for a file, whose lines count from 1. */
  sourceLines?: number[];
}

/** A source line, cut round the part of it that a finding marks. */
export interface ExcerptLine {
  line: number;
  before: string;
  marked: string;
  after: string;
}

export interface FindingDetails extends Finding {
  /** That of the finding itself, then one for each of the first related places. */
  excerpts: ExcerptLine[][];
  /** The ids of what it is about; tools by name. */
  about: { prompts: string[]; routers: string[]; tools: string[]; requests: string[] };
}

/** The map with all that its HTML page needs. */
export interface Atlas {
  name: string;
  map: PromptMap;
  prompts: PromptDetails[];
  findings: FindingDetails[];
  copies: CopyView[];
  /** Enough to explain and render an id in the browser. */
  model: { routers: Router[]; calls: Call[] };
  settings: Pick<Settings, "modelIds" | "expect">;
  drafts: Draft[];
}
