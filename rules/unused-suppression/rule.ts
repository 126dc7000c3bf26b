import { defineRule, type Facts, type Report } from "../../src/rule-api.js";

type Idle = NonNullable<Facts["idleSuppressions"]>[number];

const FORM = "promptwire-ignore <rule>: <reason>";

function wording({ fault, rule, pattern, nearestRule }: Idle): Pick<Report, "message" | "help"> {
  if (rule === "") return { message: "this suppression names no rule, so it hides nothing", help: `write "${FORM}"` };
  if (fault === "unknown-rule") {
    return {
      message: `there is no rule "${rule}", so this suppression hides nothing`,
      help: nearestRule ? `did you mean "${nearestRule}"?` : "correct the name, or load the rule with --plugin",
    };
  }
  if (fault === "no-reason") {
    return { message: `this suppression of ${rule} gives no reason, so it hides nothing`, help: `write "${FORM}"` };
  }
  return {
    message: `${rule} reports nothing ${pattern === undefined ? "on the next line" : `in ${pattern}`}, so this suppression hides nothing`,
    help: "delete it, or it will hide the next real finding there",
  };
}

export default defineRule({
  id: "unused-suppression",
  severity: "warning",
  summary: "A suppression that hides nothing",
  *check(facts) {
    for (const idle of facts.idleSuppressions ?? []) {
      yield { span: idle.span, ...wording(idle), identity: [idle.fault, idle.rule, idle.reason] };
    }
  },
});
