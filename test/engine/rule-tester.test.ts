import { describe, expect, it } from "vitest";
import { ruleTests, type Rule, type RuleCase } from "../../src/index.js";
import { todoRule } from "../support/todo-rule.js";

const clean = { files: { "a.md": "done" } };
const marked = { files: { "a.md": "TODO this <<< todo" } };
const silent = (ruleCase: RuleCase, rule = todoRule) =>
  ruleTests(rule, { silent: { ruleCase }, reports: { marked } })[0]!.run();
const reports = (ruleCase: RuleCase, rule = todoRule) =>
  ruleTests(rule, { silent: { clean }, reports: { ruleCase } })[1]!.run();

describe("the rule tester", () => {
  it("passes cases that hold, with two findings on a line and with Windows line ends", async () => {
    await expect(silent(clean)).resolves.toBeUndefined();
    await expect(reports({ ...marked, message: /left to do/, witness: "this" })).resolves.toBeUndefined();
    await expect(reports({ files: { "a.md": "x\r\nTODO a TODO b <<< todo <<< todo\r\n" } })).resolves.toBeUndefined();
  });

  it("wants cases of both kinds", () => {
    expect(() => ruleTests(todoRule, { silent: {}, reports: { marked } })).toThrow(/"silent"/);
  });

  it.each<[string, RuleCase, RegExp]>([
    ["no marker", { files: { "a.md": "TODO this" } }, /needs a line that ends in/],
    ["a marker on another line", { files: { "a.md": "TODO this\nhere <<< todo" } }, /Expected findings at: a.md:2/],
    ["a finding too many", { files: { "a.md": "TODO this <<< todo\nTODO that" } }, /a.md:2 that is left/],
    ["a marker of another rule", { files: { "a.md": "TODO this <<< tood" } }, /another rule/],
    ["another message", { ...marked, message: /finished/ }, /No message matches/],
    ["another witness", { ...marked, witness: "that" }, /witness "that"/],
    ["a mistyped field", { ...marked, mesage: /x/ } as RuleCase, /no field "mesage"/],
  ])("fails a case with %s", (_, ruleCase, error) => expect(reports(ruleCase)).rejects.toThrow(error));

  it("fails a silent case that has a finding or a marker", async () => {
    await expect(silent({ files: { "a.md": "TODO this" } })).rejects.toThrow(/a.md:1/);
    await expect(silent(marked)).rejects.toThrow(/cannot have a marker/);
  });

  const span = { path: "a.md", line: 1, column: 2, endLine: 1, endColumn: 3 };
  let runs = 0;
  it.each<[string, Rule["check"], RegExp]>([
    ["counts from 0", () => [{ span: { ...span, column: 0 }, message: "a" }], /counted from 1/],
    ["turns a span around", () => [{ span: { ...span, endColumn: 1 }, message: "a" }], /ends before it starts/],
    ["is not repeatable", () => [{ span, message: `run ${runs++}` }], /second run/],
    [
      "changes the model",
      ({ model }) => (model.gaps.push({ path: "a", line: 1, reason: "" }), []),
      /changed the model/,
    ],
  ])("fails a rule that %s", (_, check, error) =>
    expect(reports(marked, { ...todoRule, check })).rejects.toThrow(error),
  );

  it("lays `before` over the files to make the base", async () => {
    const seen: unknown[] = [];
    const check: Rule["check"] = ({ base }) => (seen.push(base?.snapshot.paths, base?.snapshot.read("a.md")), []);
    const files = { "a.md": "new", "b.md": "same", "c.md": "added" };
    await silent({ files, before: { "a.md": "old", "c.md": null } }, { ...todoRule, check });
    expect(seen.slice(0, 2)).toEqual([["a.md", "b.md", "package.json"], { text: "old" }]);
  });
});
