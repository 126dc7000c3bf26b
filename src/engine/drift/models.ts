import { structuredPatch } from "diff";
import { renderedFor } from "../../facts/rendered.js";
import { groupsOf, messagesFor, type SentPart, toolsFor } from "../../logic/rendering.js";
import type { Draft } from "../../model/drafts.js";
import { groupBy } from "../../model/groups.js";
import type { ModelChange } from "../../model/results.js";
import { redact } from "../../prose/secrets.js";
import type { Pair } from "./requests.js";

const CONTEXT_LINES = 1;
const FOR_A_GROUP = { hidesId: true };

/** What a model is sent, by the headings of the diff: a role, or `tool name`. */
type Sections = Map<string, { text: string; tool?: string; parts: Pick<SentPart, "text" | "span">[] }>;

type Difference = Pick<ModelChange, "diff" | "toolsAdded" | "toolsRemoved" | "files">;

/**
 * The groups of models that get the same change. The main request is the first of `pairs`. Text is put together once
 * for each set of decisions, not for each id.
 */
export function modelChanges(pairs: readonly Pair<Draft>[], modelIds: readonly string[]): ModelChange[] {
  return pairs
    .flatMap((pair, at) => changesIn(pair, at === 0, modelIds))
    .sort((a, b) => b.models.length - a.models.length);
}

function changesIn({ before, after }: Pair<Draft>, main: boolean, modelIds: readonly string[]): ModelChange[] {
  const drafts = [before ?? [], after ?? []].flat();
  const changed = groupsOf(drafts, modelIds).flatMap((models) => {
    const [old, fresh] = [sectionsOf(before, models[0]!), sectionsOf(after, models[0]!)];
    const difference = differenceOf(old, fresh);
    const size = [...old.values()].reduce((sum, { text }) => sum + text.length, 0);
    const isChanged = difference.diff !== "" || difference.toolsAdded.length + difference.toolsRemoved.length > 0;
    return isChanged ? [{ models, difference, size }] : [];
  });
  const alike = groupBy(changed, ({ difference: { diff, toolsAdded, toolsRemoved } }) =>
    JSON.stringify([diff.match(/^[-+].*/gm), toolsAdded, toolsRemoved]),
  );
  return alike.map((groups) => {
    const [{ models, difference, size }] = groups;
    const sample = models.reduce((best, id) => (id.length < best.length ? id : best));
    const tokensOf = (draft: Draft | undefined): number => (draft ? renderedFor(draft, sample).tokens : 0);
    return {
      request: drafts.at(-1)!.id,
      main,
      models: groups.flatMap((group) => group.models).sort(),
      ...difference,
      tokensBefore: tokensOf(before),
      tokensAfter: tokensOf(after),
      sample: groups.some((group) => group.size !== size) ? sample : undefined,
    };
  });
}

/** The messages of one role are taken together, so that splitting one in two changes nothing. */
function sectionsOf(draft: Draft | undefined, id: string): Sections {
  const sections: Sections = new Map();
  if (!draft) return sections;
  for (const messages of groupBy(messagesFor(draft, id, FOR_A_GROUP), ({ role }) => role)) {
    const text = messages.map((message) => message.text).join("\n");
    sections.set(messages[0].role, { text, parts: messages.flatMap(({ parts }) => parts) });
  }
  for (const { name, description: text, span } of toolsFor(draft, id, FOR_A_GROUP)) {
    sections.set(`tool ${name}`, { text, tool: name, parts: [{ text, span }] });
  }
  return sections;
}

function differenceOf(old: Sections, fresh: Sections): Difference {
  const lines: string[] = [];
  const toolsAdded: string[] = [];
  const toolsRemoved: string[] = [];
  const files = new Set<string>();
  for (const heading of new Set([...fresh.keys(), ...old.keys()])) {
    const [was, now] = [old.get(heading), fresh.get(heading)];
    if (was?.text === now?.text) continue;
    if (!was && now?.tool !== undefined) toolsAdded.push(now.tool);
    else if (!now && was?.tool !== undefined) toolsRemoved.push(was.tool);
    else lines.push(...hunksOf(heading, was?.text ?? "", now?.text ?? ""));

    const texts = [was, now].map((section) => new Set(section?.parts.map(({ text }) => text)));
    for (const { text, span } of [was, now].flatMap((section) => section?.parts ?? [])) {
      if (!texts.every((some) => some.has(text))) files.add(span.path);
    }
  }
  return { diff: lines.map((line) => `${line}\n`).join(""), toolsAdded, toolsRemoved, files: [...files].sort() };
}

/** The name of a run-time value is not sent, so a new one is no change. */
function hunksOf(heading: string, before: string, after: string): string[] {
  // A credential may span lines, which the signs of a diff would part.
  const linesOf = (text: string): string[] => (text === "" ? [] : redact(text).replace(/\n$/, "").split("\n"));
  const nameless = (lines: string[]): string => lines.map((line) => `${line.replace(/‹[^‹›]*›/g, "‹›")}\n`).join("");
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const { hunks } = structuredPatch("", "", nameless(old), nameless(fresh), "", "", { context: CONTEXT_LINES });
  return hunks.flatMap(({ oldStart, newStart, lines }) => {
    let [inOld, inFresh] = [oldStart - 1, newStart - 1];
    const named = lines.map(([sign]) => {
      if (sign === "-") return `-${old[inOld++]}`;
      if (sign === " ") inOld++;
      return `${sign}${fresh[inFresh++]}`;
    });
    return [`@@ ${heading} @@`, ...named];
  });
}
