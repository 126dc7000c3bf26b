import type { Changes, Check, Drift, Finding, PromptChange } from "../model/results.js";
import { stepBetween } from "./clauses.js";
import { distinctEdits, gravestFirst } from "./grouping.js";
import { visible } from "./visible.js";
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

export function checkMarkdown(check: Check): string {
  const notes = check.findings.filter((finding) => finding.severity === "note");
  const graver = check.findings.filter((finding) => finding.severity !== "note");
  return paragraphs([
    "## Prompt check",
    `**${verdict(check)}** ${coverage(check)}`,
    bullets(gravestFirst(graver).map(fullFinding)),
    folded(tally(notes), notes.map(briefFinding)),
  ]);
}

export function driftMarkdown(drift: Drift): string {
  const { introduced, inherited, fixed } = drift.findings;
  const { conflicts } = drift.incoming;
  return paragraphs([
    "## Prompt drift",
    `Base: ${code(shortBase(drift.base))}. ${driftSummary(drift)}`,
    ...(introduced.length > 0 ? ["### Introduced findings", bullets(gravestFirst(introduced).map(fullFinding))] : []),
    "### Ours",
    changes(drift),
    "### Incoming",
    changes(drift.incoming),
    ...(conflicts.length > 0 ? ["### Changed on both sides", bullets(conflicts.map((id) => `- ${code(id)}`))] : []),
    folded(`Fixed: ${tally(fixed)}`, gravestFirst(fixed).map(briefFinding)),
    folded(`Inherited: ${tally(inherited)}`, gravestFirst(inherited).map(briefFinding)),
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

function briefFinding(finding: Finding): string {
  return `- **${finding.severity}** ${code(finding.rule)} ${code(place(finding))}: ${prose(shorten(finding.message))}`;
}

function fullFinding(finding: Finding): string {
  const remarks = remarksOn({ ...finding, details: finding.details?.slice(0, MAX_REMARKS) });
  return [briefFinding(finding), ...remarks.map((remark) => `  - ${prose(shorten(remark))}`)].join("\n");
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

function paragraphs(parts: readonly string[]): string {
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

function shorten(text: string): string {
  const characters = [...oneLine(text)];
  return characters.length > MAX_QUOTED_CHARACTERS
    ? `${characters.slice(0, MAX_QUOTED_CHARACTERS).join("")}…`
    : characters.join("");
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

function escaped(text: string): string {
  return visible(text)
    .replace(/[\\`*_[\]|~#$!]|:(?=\S)|(?<=www)\.|^[-+]|(?<=^\d+)[.)]/gi, "\\$&")
    .replace(/[&<>]/g, (character) => ENTITIES[character] ?? character);
}

/** Mentions and issue links are made after escapes are undone, so only a zero-width space stops them. */
function prose(text: string): string {
  return escaped(text).replace(/@(?=\w)|#(?=\d)/g, "$&&#8203;");
}

/** A code span, unless the text could end one early or be taken for markup by a simpler reader than GitHub's. */
function code(text: string): string {
  const shown = visible(text);
  return /^$|[`<|]|\]\(|##/.test(shown) ? `<code>${escaped(text)}</code>` : `\`${shown}\``;
}
