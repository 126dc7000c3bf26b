import type { SetUp } from "../../model/results.js";
import { visible } from "../visible.js";
import { tally } from "../wording.js";
import { assemble, palette, type TextOptions } from "./layout.js";

export function setUpSummary({ root, config, baseline }: SetUp): string {
  return `Wrote ${config} and ${baseline} in ${visible(root)}.`;
}

export function setUpText(setUp: SetUp, options: TextOptions): string {
  const { bold } = palette(options);
  const command = setUp.isDependency ? "npx --no promptwire" : "promptwire";
  const accepted =
    setUp.findings.length === 0
      ? "There are no findings today."
      : `The baseline accepts ${tally(setUp.findings)}, so only new ones fail. \`promptwire --no-baseline\` shows them.`;
  const schema = '"$schema" leads to this machine\'s copy of promptwire, since it is not a dependency of the project.';
  return assemble([
    [bold(setUpSummary(setUp)), accepted, ...(setUp.isDependency ? [] : [schema]), "Commit both files."],
    ["As a hook, in .husky/pre-commit or .git/hooks/pre-commit:", `  ${command} check --staged`],
    ["In CI (on GitHub, add --format github for annotations):", `  ${command} check`],
  ]);
}
