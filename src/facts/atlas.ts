import type { Atlas } from "../model/atlas.js";
import type { Draft, DraftOptions, DraftPart } from "../model/drafts.js";
import type { Finding } from "../model/results.js";
import { redact } from "../prose/secrets.js";
import { choicesFor } from "./choices-by-model.js";
import { copyGroups } from "./copies.js";
import { drafts } from "./drafts.js";
import { excerptOf } from "./excerpts.js";
import type { Facts } from "./facts.js";
import { subjectsOf } from "./finding-subjects.js";
import { promptDetails } from "./prompt-details.js";

const MOST_EXCERPTS = 6;

interface AtlasSources {
  findings: Finding[];
  isShown: (at: { path: string }) => boolean;
  lineOf: (path: string, line: number) => string | undefined;
}

/** The parts are masked as one text, because a credential may be in another part than the word that gives it away. */
function maskedTogether(parts: readonly DraftPart[]): DraftPart[] {
  const masked = redact(parts.map(({ text }) => text).join(""));
  let end = 0;
  return parts.map((part) => ({ ...part, text: masked.slice(end, (end += part.text.length)) }));
}

function maskedDraft(draft: Draft): Draft {
  return {
    ...draft,
    messages: draft.messages.map((message) => ({ ...message, parts: maskedTogether(message.parts) })),
    tools: draft.tools.map((tool) => ({ ...tool, description: maskedTogether(tool.description) })),
  };
}

/** The main requests, and the builders that explaining an id asks for too. The page cannot evaluate any. */
function explainedDrafts(facts: Facts): Draft[] {
  const all = [...drafts(facts)];
  const draft = (options: DraftOptions): Draft[] => {
    if (!options.requests) return drafts(facts);
    const asked = facts.draft?.(options) ?? [];
    all.push(...asked);
    return asked;
  };
  choicesFor({ ...facts, draft }, "");
  return all;
}

/** What the HTML page needs besides the map. */
export function atlasDetails(facts: Facts, { findings, isShown, lineOf }: AtlasSources): Omit<Atlas, "name" | "map"> {
  const { model, settings } = facts;
  return {
    prompts: model.prompts.filter(({ span }) => isShown(span)).map((prompt) => promptDetails(facts, prompt)),
    findings: findings.map((finding) => ({
      ...finding,
      excerpts: [finding, ...finding.related].slice(0, MOST_EXCERPTS).map((span) => excerptOf(span, lineOf)),
      about: subjectsOf(facts, finding),
    })),
    copies: copyGroups(facts)
      .filter(({ copies }) => copies.some(isShown))
      .map(({ title, copies }) => ({
        title,
        copies: copies.map(({ prompt, path, line, text }) => ({ prompt, path, line, text })),
      })),
    model: { routers: model.routers.filter(({ span }) => isShown(span)), calls: model.calls },
    settings: { modelIds: settings.modelIds, expect: settings.expect },
    drafts: explainedDrafts(facts)
      .filter(({ span, origin }) => isShown(span) || isShown(origin))
      .map(maskedDraft),
  };
}
