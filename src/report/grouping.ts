import { groupBy, type Group } from "../model/groups.js";
import type { Changes, Finding, MapRouter, ModelChange, PromptChange, PromptMap } from "../model/results.js";
import { SEVERITIES } from "./wording.js";

export function gravestFirst(findings: readonly Finding[]): Finding[] {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

/** Findings of one rule with one cause share a group. The gravest groups come first. */
export function foldByCause(findings: readonly Finding[]): Group<Finding>[] {
  return groupBy(gravestFirst(findings), (finding) =>
    finding.cause === undefined ? finding : `${finding.severity} ${finding.rule} ${finding.cause}`,
  );
}

/** A name replaced throughout a prompt is one edit. */
export function distinctEdits({ words = [] }: PromptChange): NonNullable<PromptChange["words"]> {
  return groupBy(words, ({ removed, added }) => `${removed}\n${added}`).map(([first]) => first);
}

export function hasChanges({ models, prompts, moved, segments }: Changes): boolean {
  return [models, prompts, moved, segments].some((changes) => changes.length > 0);
}

/**
 * First a prompt that lost or gained its way to the model, which a text diff cannot show; then system text, wasted
 * edits and other text that is sent. Among equals, the largest edit.
 */
export function mostTellingFirst(prompts: readonly PromptChange[]): PromptChange[] {
  const rank = ({ change, live, roles = [] }: PromptChange): number =>
    [
      change === "disconnected" || change === "reconnected",
      roles.includes("system"),
      change === "modified" && !live,
      roles.length > 0,
      true,
    ].indexOf(true);
  const size = ({ words = [] }: PromptChange): number =>
    words.reduce((sum, { removed, added }) => sum + removed.length + added.length, 0);
  return prompts.toSorted((a, b) => rank(a) - rank(b) || size(b) - size(a));
}

/** Requests that share their text change alike, and are told once. */
export function foldByChange(changes: readonly ModelChange[]): Group<ModelChange>[] {
  return groupBy(changes, ({ models, diff, toolsAdded, toolsRemoved }) =>
    JSON.stringify([models, diff.match(/^[-+].*/gm), toolsAdded, toolsRemoved]),
  );
}

/** Parts the groups that there is room for from the rest. Those of the main request are the last to go. */
export function leadingGroups(
  groups: readonly Group<ModelChange>[],
  room: number,
): [shown: Group<ModelChange>[], rest: Group<ModelChange>[]] {
  const weight = (group: Group<ModelChange>): number => Number(group.some(({ main }) => main));
  const kept = new Set(groups.toSorted((a, b) => weight(b) - weight(a)).slice(0, room));
  return [groups.filter((group) => kept.has(group)), groups.filter((group) => !kept.has(group))];
}

/** By the amount of text, since a count of segments would favour builders of many tiny fragments. */
export function largestBuilders(builders: PromptMap["builders"]): PromptMap["builders"] {
  const sized = builders.map((builder) => ({
    builder,
    size: builder.segments.reduce((sum, { text }) => sum + text.length, 0),
  }));
  return sized.sort((a, b) => b.size - a.size).map(({ builder }) => builder);
}

/** Routers that look at the model come first, then those that give prompts, then the largest. */
export function mostTellingRouters(routers: readonly MapRouter[]): MapRouter[] {
  const rank = (router: MapRouter): number =>
    (router.modelInputs.length > 0 ? 2 : 0) + (router.routes.some((route) => route.prompts.length > 0) ? 1 : 0);
  return routers.toSorted((a, b) => rank(b) - rank(a) || b.routes.length - a.routes.length);
}
