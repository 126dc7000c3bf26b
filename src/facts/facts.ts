import type { Draft, DraftOptions } from "../model/drafts.js";
import type { Memo } from "../model/memo.js";
import type { Model } from "../model/model.js";
import type { Prompt } from "../model/prompt.js";
import type { Settings } from "../model/settings.js";
import type { Snapshot } from "../model/snapshot.js";
import type { IdleSuppression } from "../model/suppression.js";

/** One analysed snapshot. Each question about it is a function of this object, made lazy by `fact`. */
export interface Facts {
  readonly model: Model;
  readonly settings: Settings;
  readonly snapshot: Snapshot;
  /** The tree that this one is compared with, under `--since`, `--staged` and `drift`. */
  readonly base?: Facts;
  /** Where a costly answer may be kept for the next run. */
  readonly memo?: Memo;
  /** Evaluates requests along their whole way. It is costly, so ask through `drafts`. */
  readonly draft?: (options: DraftOptions) => Draft[];
  /** The suppressions that hid nothing. Known only once the other rules have run. */
  readonly idleSuppressions?: readonly IdleSuppression[];
}

/** Makes a question that is answered at most once for each model. */
export function fact<Answer>(ask: (facts: Facts) => Answer): (facts: Facts) => Answer {
  const answers = new WeakMap<Facts, Answer>();
  return (facts) => {
    if (!answers.has(facts)) answers.set(facts, ask(facts));
    return answers.get(facts) as Answer;
  };
}

export const promptsById = fact((facts) => new Map(facts.model.prompts.map((prompt) => [prompt.id, prompt])));

/** The prompts that a model can receive, convention files among them. */
export const livePrompts = fact((facts): Prompt[] => facts.model.prompts.filter((prompt) => prompt.status !== "dead"));
