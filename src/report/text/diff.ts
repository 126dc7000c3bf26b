import { structuredPatch } from "diff";
import type { FileChange } from "../../model/results.js";
import { visible, visibleBlock, withoutCiCommands } from "../visible.js";
import { palette, type TextOptions } from "./layout.js";

const CONTEXT_LINES = 3;

/** A unified diff, with paths from the root. */
export function diffText(changes: readonly FileChange[], options: TextOptions): string {
  const { bold, cyan, green, red } = palette(options);
  const painted = (line: string): string =>
    line.startsWith("+") ? green(line) : line.startsWith("-") ? red(line) : line;
  const lines = changes.flatMap(({ path, before, after }) => [
    bold(`--- a/${visible(path)}`),
    bold(`+++ b/${visible(path)}`),
    ...structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES }).hunks.flatMap((hunk) => [
      cyan(`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`),
      ...hunk.lines.map((line) => painted(visibleBlock(line))),
    ]),
  ]);
  return withoutCiCommands(lines.map((line) => `${line}\n`).join(""));
}
