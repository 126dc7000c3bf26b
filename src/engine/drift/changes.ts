import type { Facts } from "../../facts/facts.js";
import type { Changes } from "../../model/results.js";
import { digest } from "../storage/digest.js";
import { compareText } from "../findings/order.js";
import { redactDeep } from "../findings/redact-deep.js";
import { modelChanges } from "./models.js";
import { movedModels } from "./moved-models.js";
import { changesOf, pairPrompts } from "./prompts.js";
import { draftPairs } from "./requests.js";
import { changedSegments } from "./segments.js";

/** What one side has done since the base. */
export interface Side {
  changes: Changes;
  /** For each changed prompt, its id in the base and a hash of what it has become. */
  fates: { origin: string; outcome: string }[];
}

export function changesBetween(earlier: Facts, later: Facts, modelIds: readonly string[]): Side {
  const pairs = pairPrompts(earlier, later);
  const renames = new Map(pairs.flatMap(({ before, after }) => (before && after ? [[before.id, after.id]] : [])));
  const changed = pairs.map((pair) => ({ ...pair, changes: changesOf(pair) })).filter(({ changes }) => changes[0]);
  const moved = movedModels(earlier, later, renames, modelIds);
  const segments = changedSegments(earlier, later, renames);
  // A prompt's words may stay as they are while its models or its conditions change.
  const touched = new Set([
    ...changed.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat()),
    ...moved.flatMap(({ from, to }) => `${from} + ${to}`.split(" + ")),
    ...segments.map(({ builder }) => builder),
  ]);
  return redactDeep({
    changes: {
      models: modelChanges(draftPairs(earlier, later, renames, touched), modelIds),
      prompts: changed.flatMap(({ changes }) => changes).sort((a, b) => compareText(a.id, b.id)),
      moved,
      segments,
    },
    fates: changed.map(({ before, after }) => ({
      origin: (before ?? after)!.id,
      outcome: digest(JSON.stringify([after?.id, after?.live, after?.text])).slice(0, 16),
    })),
  });
}
