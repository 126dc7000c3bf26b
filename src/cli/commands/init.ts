import type { Command, Invocation, Outcome } from "../command.js";

export const initCommand: Command = {
  name: "init",
  summary: "Write a configuration, and a baseline that accepts today's findings",
  operand: { name: "path", occurs: "optional", meaning: "a place in the repository to set up" },
  formats: ["text"],
  flags: ["plugin", "root", "cache"],
  examples: ["init"],
  run,
};

async function run({ operands: paths, flags, analysis, text }: Invocation): Promise<Outcome> {
  const { init } = await import("../../engine/for-cli.js");
  const { setUpSummary, setUpText } = await import("../../report/text/set-up.js");
  const result = await init({ ...analysis, paths, plugins: flags.plugin });
  return { report: setUpText(result, text), summary: setUpSummary(result) };
}
