import { PromptwireError } from "../../model/errors.js";
import { count, coverage, verdict } from "../../report/wording.js";
import { failing, type Command, type Invocation, type Outcome } from "../command.js";
import { ANALYSIS_FLAGS, RULE_FLAGS } from "../flags.js";

export const checkCommand: Command = {
  name: "check",
  summary: "Report what is wrong with a repository's prompts",
  operand: {
    name: "path",
    occurs: "any",
    meaning: "what to report on; the whole repository that holds it is analysed",
  },
  formats: ["text", "json", "sarif", "github", "gitlab", "markdown"],
  flags: [...RULE_FLAGS, ...ANALYSIS_FLAGS, "since", "staged", "baseline", "update-baseline", "fix", "diff"],
  examples: ["check ../my-agent", "check --since origin/main --format sarif --output promptwire.sarif"],
  run,
};

async function run({ operands, flags, analysis, text }: Invocation): Promise<Outcome> {
  if (flags.diff && flags.format !== "text") {
    throw new PromptwireError(
      "--diff prints a diff. Leave out --format, or leave out --diff to get the fixes as data.",
    );
  }
  const { checkWithSources, redactDeep } = await import("../../engine/for-cli.js");
  const analysed = await checkWithSources(
    {
      ...analysis,
      paths: operands,
      rules: flags.rule,
      plugins: flags.plugin,
      since: flags.since,
      staged: flags.staged,
      baseline: flags.baseline,
      updateBaseline: flags["update-baseline"],
      fix: flags.fix || flags.diff,
    },
    flags.diff,
  );
  const { result, lineOf } = analysed;
  const failures = failing(result.findings, flags["fail-on"] ?? analysed.failOn);
  if (flags.diff) {
    const { diffText } = await import("../../report/text/diff.js");
    const summary = `--fix would mend ${count(result.summary.fixed ?? 0, "finding")}.`;
    return { report: diffText(redactDeep(analysed.changes), text), summary, failed: failures.length > 0 };
  }
  return { report: await render(), summary: `${verdict(result)} ${coverage(result)}`, failed: failures.length > 0 };

  async function render(): Promise<string> {
    switch (flags.format) {
      case "json":
        return (await import("../../report/json.js")).renderJson(result);
      case "markdown":
        return (await import("../../report/markdown.js")).checkMarkdown(result);
      case "sarif":
      case "github":
      case "gitlab":
        return (await import("../ci-report.js")).ciReport(flags.format, result.findings, analysed);
      default: {
        const { checkText, findingsText } = await import("../../report/text/check.js");
        return flags.quiet ? findingsText(failures, lineOf, text) : checkText(result, lineOf, text);
      }
    }
  }
}
