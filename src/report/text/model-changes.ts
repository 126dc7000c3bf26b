import type { Group } from "../../model/groups.js";
import type { ModelChange } from "../../model/results.js";
import { diffLines } from "../diff-lines.js";
import { foldByChange, leadingGroups } from "../grouping.js";
import { examplesOf } from "../short-names.js";
import { visibleBlock } from "../visible.js";
import { count, list, sizeChange } from "../wording.js";
import { firstFew, hanging, indent, palette, table, type TextOptions } from "./layout.js";

const MAX_MODELS = 4;
const MAX_TOOLS = 10;

interface Limits {
  groups: number;
  /** For all groups together. */
  diffLines: number;
}

/** One block for each group of models, the first under the title. */
export function modelBlocks(
  title: string,
  changes: readonly ModelChange[],
  limits: Limits,
  options: TextOptions,
): string[][] {
  const { bold } = palette(options);
  const [shown, rest] = leadingGroups(foldByChange(changes), options.verbose ? Infinity : limits.groups);
  const diffs = shown.map(([{ diff }]) =>
    options.verbose ? diffLines(diff, Infinity) : diffLines(diff, options.width - 4).filter((line) => line.trim()),
  );
  const share = options.verbose ? Infinity : fairShare(diffs, limits.diffLines);
  const blocks = shown.map((group, at) => [
    ...headLines(group, options),
    ...indent(painted(diffs[at]!, share, options)),
  ]);
  if (rest.length > 0) blocks.push(firstFew(rest, limits.groups, options, briefRows));
  return blocks.map((block, at) => [...(at === 0 ? [bold(title)] : []), ...indent(block)]);
}

/** The most lines that any one list may have, when short lists leave their room to the long ones. */
function fairShare(lists: readonly string[][], room: number): number {
  const lengths = lists.map(({ length }) => length).sort((a, b) => a - b);
  for (const [at, length] of lengths.entries()) {
    const share = Math.floor(room / (lengths.length - at));
    if (length > share) return share;
    room -= length;
  }
  return Infinity;
}

function headLines(group: Group<ModelChange>, options: TextOptions): string[] {
  const [change] = group;
  const width = options.width - 4;
  const some = (items: string[], limit: number): string => list(items, options.verbose ? Infinity : limit);
  const tools = (verb: string, names: string[]): string[] =>
    names.length === 0 ? [] : hanging(`tools ${verb}: `, some(names, MAX_TOOLS), width);
  const requests = group.map(({ request }) => request);
  return [
    ...hanging(`${count(change.models.length, "model")}: `, some(examplesOf(change.models), MAX_MODELS), width),
    ...indent([
      ...hanging("in ", some(requests, 1), width).map((line) => palette(options).dim(line)),
      sizeChange(change),
      ...tools("gained", change.toolsAdded),
      ...tools("lost", change.toolsRemoved),
    ]),
  ];
}

function briefRows(groups: readonly Group<ModelChange>[]): string[] {
  return table(
    groups.map(([change]) => [count(change.models.length, "model"), change.request, sizeChange(change)]),
    [{ alignRight: true }],
  );
}

function painted(lines: readonly string[], limit: number, options: TextOptions): string[] {
  const { red, green, cyan, dim } = palette(options);
  const paints: Record<string, typeof dim> = { "-": red, "+": green, "@": cyan };
  const shown = lines.slice(0, limit).map((line) => (paints[line[0]!] ?? dim)(visibleBlock(line).trimEnd()));
  return shown.length < lines.length ? [...shown, dim(`… and ${count(lines.length - limit, "more line")}`)] : shown;
}
