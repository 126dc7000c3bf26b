import { renderSummary } from "../../report/wording.js";
import { parseAssignments } from "../assignments.js";
import type { Command, Invocation, Outcome } from "../command.js";
import { ANALYSIS_FLAGS } from "../flags.js";

export const renderCommand: Command = {
  name: "render",
  summary: "Print what a model is sent: the messages, the tools and their tokens",
  operand: { name: "model", occurs: "once", meaning: "a model id" },
  formats: ["text", "json", "markdown"],
  flags: ["request", "set", ...ANALYSIS_FLAGS],
  examples: ["render gpt-5", "render claude-sonnet-4-5 --set agent.name=plan", "render gpt-5 --request title"],
  run,
};

async function run({ operands: [model = ""], flags, analysis, text }: Invocation): Promise<Outcome> {
  const set = flags.set && parseAssignments(flags.set);
  const { render } = await import("../../engine/for-cli.js");
  const result = await render({ ...analysis, model, set, request: flags.request });
  return { report: await report(), summary: renderSummary(result) };

  async function report(): Promise<string> {
    switch (flags.format) {
      case "json":
        return (await import("../../report/json.js")).renderJson(result);
      case "markdown":
        return (await import("../../report/markdown/render.js")).renderingMarkdown(result);
      default:
        return (await import("../../report/text/render.js")).renderingText(result, text, flags.quiet);
    }
  }
}
