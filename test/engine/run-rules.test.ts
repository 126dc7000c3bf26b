import { describe, expect, it } from "vitest";
import { runRules } from "../../src/engine/rules/run-rules.js";
import type { Report, Rule } from "../../src/facts/rule.js";
import { OverBudget } from "../../src/logic/diagram.js";
import type { Settings } from "../../src/model/settings.js";
import { places } from "../support/agent.js";
import { factsOf } from "../support/rules.js";
import { todoRule } from "../support/todo-rule.js";

const span = { path: "a.md", line: 1, column: 1, endLine: 1, endColumn: 2 };
const giving = (...reports: Report[]): Rule => ({ ...todoRule, check: () => reports });
const run = (rule: Rule, files: Record<string, string> = {}, settings?: Partial<Settings>) =>
  runRules(factsOf(files, settings), [rule], [rule.id]).found.map(({ finding }) => finding);

describe("running rules", () => {
  it("keeps what a rule found before its conditions grew too intricate", () => {
    function* check() {
      yield { span, message: "found" };
      throw new OverBudget("its conditions are too intricate");
    }
    expect(run({ ...todoRule, check })).toMatchObject([{ message: "found" }]);
    expect(runRules(factsOf({}), [{ ...todoRule, check }], [todoRule.id]).unfinished).toEqual([todoRule.id]);
  });

  it("orders findings by place, whatever order the rule gives them in", () => {
    const reports = [["b.md", 1] as const, ["a.md", 10] as const, ["a.md", 9] as const, ["Z.md", 1] as const].map(
      ([path, line]) => ({ span: { ...span, path, line }, message: "found" }),
    );
    expect(places(run(giving(...reports)))).toEqual(["Z.md:1", "a.md:9", "a.md:10", "b.md:1"]);
    expect(run(giving(...reports.toReversed()))).toEqual(run(giving(...reports)));
  });

  it("takes the severity from the settings, and lets a report lower it but not raise it", () => {
    const rule = giving(
      { span, message: "a" },
      { span, message: "b", severity: "note" },
      { span, message: "c", severity: "error" },
    );
    const severities = (settings?: Partial<Settings>) => run(rule, {}, settings).map(({ severity }) => severity);
    expect(severities()).toEqual(["warning", "note", "warning"]);
    expect(severities({ rules: { todo: "error" } })).toEqual(["error", "note", "error"]);
  });

  it("reports the same thing once", () => {
    expect(run(giving({ span, message: "a" }, { span, message: "a" }))).toHaveLength(1);
  });

  it.each([
    [["vendor/**"], ["src/a.md:1"]],
    [["./vendor/"], ["src/a.md:1"]],
    [["**/*.md", "!src/**"], ["src/a.md:1"]],
    [["vend"], ["src/a.md:1", "vendor/.deep/a.md:1"]],
  ])("ignores %j", (ignore, left) => {
    expect(places(run(todoRule, { "src/a.md": "TODO a", "vendor/.deep/a.md": "TODO b" }, { ignore }))).toEqual(left);
  });

  it("hides a finding only for a comment with its rule and a reason", () => {
    const source = ["todo: later", "todo", "todo:  ", "other: later"]
      .map((words, index) => `// promptwire-ignore ${words}\nrun(); // TODO n${index}`)
      .join("\n");
    expect(places(run(todoRule, { "src/main.ts": source }))).toEqual([4, 6, 8].map((line) => `src/main.ts:${line}`));
  });

  it("masks a credential in every field", () => {
    const key = ["ghp", "Zq8Lm2Xv9Rt4Kp7Wn3Bc6Hd1Jf5Gs0Ya8Ue2"].join("_");
    const texts = { message: key, help: key, label: key, witness: key, example: key, cause: key };
    const findings = run(giving({ span, ...texts, details: [key], related: [{ span, message: key }] }));
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain(key.slice(4, 12));
  });
});
