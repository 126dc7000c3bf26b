import type { Group } from "../model/groups.js";
import type { Changes, Check, Drift, Finding, PromptChange } from "../model/results.js";
import { stepBetween } from "./clauses.js";
import { distinctEdits, foldByCause } from "./grouping.js";
import { code, paragraphs, prose } from "./markdown-text.js";
import {
  changeRemark,
  count,
  coverage,
  driftSummary,
  list,
  number,
  oneLine,
  place,
  remarksOn,
  shortBase,
  tally,
  verdict,
} from "./wording.js";

/** GitHub refuses a comment of over 65,536 characters. The longest report has eleven lists. */
const MAX_LIST_CHARACTERS = 5500;
const MAX_QUOTED_CHARACTERS = 300;
const MAX_WORD_CHANGES = 5;
const MAX_REMARKS = 6;
const MAX_MODELS = 5;
const MAX_FOLDED = 12;

export function checkMarkdown(check: Check): string {
  const notes = check.findings.filter((finding) => finding.severity === "note");
  const graver = check.findings.filter((finding) => finding.severity !== "note");
  return paragraphs([
    "## Prompt check",
    `**${verdict(check)}** ${coverage(check)}`,
    bullets(foldByCause(graver).map(fullFinding)),
    folded(tally(notes), foldByCause(notes).map(briefFinding)),
  ]);
}

export function driftMarkdown(drift: Drift): string {
  const { introduced, inherited, fixed } = drift.findings;
  const { conflicts } = drift.incoming;
  return paragraphs([
    "## Prompt drift",
    `Base: ${code(shortBase(drift.base))}. ${driftSummary(drift)}`,
    ...(introduced.length > 0 ? ["### Introduced findings", bullets(foldByCause(introduced).map(fullFinding))] : []),
    "### Ours",
    changes(drift),
    "### Incoming",
    changes(drift.incoming),
    ...(conflicts.length > 0 ? ["### Changed on both sides", bullets(conflicts.map((id) => `- ${code(id)}`))] : []),
    folded(`Fixed: ${tally(fixed)}`, foldByCause(fixed).map(briefFinding)),
    folded(`Inherited: ${tally(inherited)}`, foldByCause(inherited).map(briefFinding)),
  ]);
}

function changes({ prompts, moved, segments }: Changes): string {
  const moves = moved.map(({ router, from, to, models, condition }) =>
    item(`**${count(models.length, "model")} moved** from ${code(from)} to ${code(to)} in ${code(router)}`, [
      ...(condition === undefined ? [] : [`if ${code(shorten(condition))}`]),
      list(models.map(code), MAX_MODELS),
    ]),
  );
  const conditions = segments.map((segment) => {
    const step = stepBetween(segment.from, segment.to);
    return item(
      `**condition changed** at ${code(place(segment))}: ${prose(shorten(segment.text))}`,
      step
        ? [`${step.verb} ${code(shorten(step.clauses))}`]
        : [`was ${code(shorten(segment.from))}`, `now ${code(shorten(segment.to))}`],
    );
  });
  const lists = [prompts.map(promptChange), moves, conditions].map(bullets).filter(Boolean);
  return lists.join("\n") || "No prompt changed and no model moved.";
}

function promptChange(change: PromptChange): string {
  const words = distinctEdits(change);
  const remark = changeRemark(change);
  const tagged = (tag: string, text: string): string => (text ? `<${tag}>${prose(shorten(text))}</${tag}>` : "");
  const edits = words
    .slice(0, MAX_WORD_CHANGES)
    .map(({ removed, added }) => `${tagged("del", removed)} ${tagged("ins", added)}`.trim());
  if (words.length > edits.length) edits.push(`… and ${number(words.length - edits.length)} more`);
  return item(`**${change.change}** ${code(change.id)}${remark ? ` (${prose(remark)})` : ""}`, edits);
}

function briefFinding([first, ...others]: Group<Finding>): string {
  return item(headline(first), sameCause(others));
}

function fullFinding([first, ...others]: Group<Finding>): string {
  const remarks = remarksOn({ ...first, details: first.details?.slice(0, MAX_REMARKS) });
  return item(headline(first), [...remarks.map((remark) => prose(shorten(remark))), ...sameCause(others)]);
}

function headline(finding: Finding): string {
  return `**${finding.severity}** ${code(finding.rule)} ${code(place(finding))}: ${prose(shorten(finding.message))}`;
}

function sameCause(others: readonly Finding[]): string[] {
  const cause = others[0]?.cause;
  if (cause === undefined) return [];
  const places = list(
    others.map((other) => code(place(other))),
    MAX_FOLDED,
  );
  return [`${number(others.length)} more with the same cause (${prose(shorten(cause))}): ${places}`];
}

function item(title: string, details: readonly string[]): string {
  return [`- ${title}`, ...details.map((detail) => `  - ${detail}`)].join("\n");
}

function bullets(items: readonly string[]): string {
  let room = MAX_LIST_CHARACTERS;
  const shown = items.filter((text) => (room -= text.length + 1) >= 0);
  return [
    ...shown,
    ...(shown.length < items.length ? [`- … and ${number(items.length - shown.length)} more`] : []),
  ].join("\n");
}

function folded(summary: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `<details><summary>${summary}</summary>\n\n${bullets(items)}\n\n</details>`;
}

function shorten(text: string): string {
  const characters = [...oneLine(text)];
  return characters.length > MAX_QUOTED_CHARACTERS
    ? `${characters.slice(0, MAX_QUOTED_CHARACTERS).join("")}…`
    : characters.join("");
}
