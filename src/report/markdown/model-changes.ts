import type { Group } from "../../model/groups.js";
import type { ModelChange } from "../../model/results.js";
import { diffLines } from "../diff-lines.js";
import { foldByChange, leadingGroups } from "../grouping.js";
import { code, fenced } from "../markdown-text.js";
import { examplesOf } from "../short-names.js";
import { count, list, sizeChange } from "../wording.js";
import { bullets, type Cuttable, details, type Part, titled } from "./lists.js";

const GROUPS_WITH_DIFF = 20;
const MAX_MODELS = 6;
const MAX_TOOLS = 12;
const LINE_WIDTH = 400;
/** A longer diff is folded, and its further lines are cut sooner. */
const SHORT_DIFF = 40;

interface Ranks {
  diffs: number;
  longDiffs: number;
  /** Those beyond the first few, which are told in one line each. */
  groups: number;
}

export function modelParts(title: string, changes: readonly ModelChange[], ranks: Ranks): Part[] {
  const groups = foldByChange(changes);
  if (groups.length === 0) return [];
  const [shown, rest] = leadingGroups(groups, GROUPS_WITH_DIFF);
  const brief = rest.map((group) => `- ${headline(group)} in ${code(group[0].request)}: ${sizeChange(group[0])}`);
  return [
    title,
    ...shown.map((group) => groupPart(group, ranks)),
    titled("Further groups:", bullets(brief, ranks.groups)),
  ];
}

function headline([{ models }]: Group<ModelChange>): string {
  return `**${count(models.length, "model")}** (${list(examplesOf(models).map(code), MAX_MODELS)})`;
}

/** Its first item is the heading, and the others are the lines of the diff. */
function groupPart(group: Group<ModelChange>, ranks: Ranks): Cuttable {
  const [change] = group;
  const tools = (verb: string, names: string[]): string[] =>
    names.length === 0 ? [] : [`- Tools ${verb}: ${list(names.map(code), MAX_TOOLS)}`];
  const requests = group.map(({ request }) => code(request));
  const head = [
    `${headline(group)}\n`,
    `- In ${list(requests, 2)}: ${sizeChange(change)}`,
    ...tools("gained", change.toolsAdded),
    ...tools("lost", change.toolsRemoved),
  ].join("\n");
  const lines = diffLines(change.diff, LINE_WIDTH);
  return {
    ranks: [0, ...lines.map((_, at) => (at < SHORT_DIFF ? ranks.diffs : ranks.longDiffs))],
    draw(kept) {
      if (kept === 0) return "";
      if (lines.length === 0) return head;
      const left = lines.length - (kept - 1);
      const shown = [...lines.slice(0, kept - 1), ...(left > 0 ? [`… and ${count(left, "more line")}`] : [])];
      const block = fenced(shown.join("\n"), "diff");
      return `${head}\n\n${kept - 1 > SHORT_DIFF ? details(`Diff of ${count(lines.length, "line")}`, block) : block}`;
    },
  };
}
