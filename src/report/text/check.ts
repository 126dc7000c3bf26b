import type { Check, Finding } from "../../model/results.js";
import { coverage, number, verdict } from "../wording.js";
import { findingBlocks } from "./findings.js";
import { assemble, palette, type LineReader, type TextOptions } from "./layout.js";

export function checkText(check: Check, lineOf: LineReader, options: TextOptions): string {
  const { bold, dim } = palette(options);
  const hint = check.summary.gaps > 0 ? dim(" `promptwire map` lists the gaps.") : "";
  const fixable = check.findings.filter(({ fixes }) => fixes?.some(({ safe }) => safe)).length;
  const offer = fixable > 0 && check.summary.fixed === undefined ? dim(` --fix mends ${number(fixable)}.`) : "";
  return assemble([
    ...findingBlocks(check.findings, lineOf, options),
    [bold(verdict(check)) + offer, coverage(check) + hint],
  ]);
}

/** The findings alone, and so nothing if there are none. */
export function findingsText(findings: readonly Finding[], lineOf: LineReader, options: TextOptions): string {
  return assemble(findingBlocks(findings, lineOf, options));
}
