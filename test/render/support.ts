import { factsOfFiles } from "../../src/engine/rules/rule-case.js";
import { assumedFor, messagesFor, toolsFor } from "../../src/logic/rendering.js";
import type { Draft, DraftOptions } from "../../src/model/drafts.js";

export interface Shown {
  /** Each as `role: text`. */
  messages: string[];
  tools: string[];
  assumed: Record<string, unknown>;
}

export function draftsIn(files: Record<string, string>, options: DraftOptions = {}): Draft[] {
  return factsOfFiles(files).draft!(options);
}

export function shown(draft: Draft, id: string): Shown {
  return {
    messages: messagesFor(draft, id).map(({ role, text }) => `${role}: ${text}`),
    tools: toolsFor(draft, id).map(({ name }) => name),
    assumed: Object.fromEntries(assumedFor(draft, id).map(({ name, value }) => [name, value])),
  };
}

/** What the main request sends a model. It must be the same whether the id is left open or given at once. */
export function sentTo(id: string, files: Record<string, string>, options: DraftOptions = {}): Shown {
  const [open, decided] = [undefined, id].map((modelId) => shown(draftsIn(files, { ...options, modelId })[0]!, id));
  if (JSON.stringify([open!.messages, open!.tools]) !== JSON.stringify([decided!.messages, decided!.tools]))
    throw new Error(`The open draft gives ${JSON.stringify(open)}, and the decided one ${JSON.stringify(decided)}.`);
  return decided!;
}

export function main(source: string): Record<string, string> {
  return { "src/main.ts": `import { generateText, tool } from "ai"\n${source}` };
}
