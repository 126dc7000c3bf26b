import { driftSummary } from "../../report/wording.js";
import { failing, type Command, type Invocation, type Outcome } from "../command.js";
import { ANALYSIS_FLAGS, RULE_FLAGS } from "../flags.js";

export const driftCommand: Command = {
  name: "drift",
  summary: "Show what changed for the models between this tree and upstream",
  operand: { name: "ref", occurs: "once", meaning: "the git ref or the folder to compare with" },
  takesPaths: true,
  formats: ["text", "json", "markdown", "sarif", "github", "gitlab"],
  flags: [...RULE_FLAGS, ...ANALYSIS_FLAGS],
  examples: ["drift upstream/main", "drift origin/main src/prompts", "drift ../upstream --format markdown"],
  run,
};

async function run({ operands: [ref = "", ...paths], flags, analysis, text }: Invocation): Promise<Outcome> {
  const { driftWithSources } = await import("../../engine/for-cli.js");
  const analysed = await driftWithSources({ ...analysis, ref, paths, rules: flags.rule, plugins: flags.plugin });
  const { result, lineOf } = analysed;
  const { introduced } = result.findings;
  const failed = failing(introduced, flags["fail-on"] ?? analysed.failOn).length > 0;
  return { report: await render(), summary: driftSummary(result), failed };

  async function render(): Promise<string> {
    switch (flags.format) {
      case "json":
        return (await import("../../report/json.js")).renderJson(result);
      case "markdown":
        return (await import("../../report/markdown.js")).driftMarkdown(result);
      case "sarif":
      case "github":
      case "gitlab":
        return (await import("../ci-report.js")).ciReport(flags.format, introduced, analysed);
      default:
        return (await import("../../report/text/drift.js")).driftText(result, lineOf, text);
    }
  }
}
