import { PromptwireError } from "../../model/errors.js";
import { count } from "../../report/wording.js";
import type { Command, Invocation, Outcome } from "../command.js";
import { suggestion } from "../suggestion.js";

export const rulesCommand: Command = {
  name: "rules",
  summary: "List the rules, or print one rule's page",
  operand: { name: "id", occurs: "optional", meaning: "the rule whose page to print" },
  formats: ["text", "json"],
  flags: ["plugin"],
  examples: ["rules shadowed-route"],
  run,
};

async function run({ operands: [id], flags, text }: Invocation): Promise<Outcome> {
  const { listRules } = await import("../../engine/for-cli.js");
  const { renderJson } = await import("../../report/json.js");
  const { ruleListText, rulePageText } = await import("../../report/text/rules.js");
  const { withPage } = await import("../rule-pages.js");
  const rules = await listRules(flags.plugin);
  if (id === undefined) {
    const report = flags.format === "json" ? renderJson({ version: 1, rules }) : ruleListText(rules, text);
    return { report, summary: `Listed ${count(rules.length, "rule")}.` };
  }
  const found = rules.find((rule) => rule.id === id);
  if (!found) {
    const ids = rules.map((rule) => rule.id);
    throw new PromptwireError(`unknown rule "${id}". ${(await suggestion(id, ids)) ?? "promptwire rules lists them."}`);
  }
  const rule = withPage(found);
  const report = flags.format === "json" ? renderJson({ version: 1, ...rule }) : rulePageText(rule, text);
  return { report, summary: `Described ${id}.` };
}
