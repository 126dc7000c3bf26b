import type { DescribedRule } from "../sarif.js";
import { visible } from "../visible.js";
import { assemble, palette, table, type TextOptions } from "./layout.js";

export function ruleListText(rules: readonly DescribedRule[], options: TextOptions): string {
  const { bold, dim } = palette(options);
  const rows = rules.map(({ id, severity, summary }) => [id, severity, summary]);
  return assemble([table(rows, [{ paint: bold }]), [dim("`promptwire rules <id>` prints a rule's page.")]]);
}

/** A custom rule has no page, so its summary stands in. */
export function rulePageText({ id, severity, summary, page }: DescribedRule, options: TextOptions): string {
  const lines = page?.trimEnd().split(/\r?\n/) ?? [`# ${visible(id)}`, "", visible(summary)];
  const painted = lines.map((line) => (/^#+ /.test(line) ? palette(options).bold(line) : line));
  return assemble([painted, [`Default severity: ${severity}.`]]);
}
