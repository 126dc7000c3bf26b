import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, it } from "vitest";
import type { Finding } from "../../src/model/results.js";
import { renderGithub } from "../../src/report/github.js";
import { renderGitlab } from "../../src/report/gitlab.js";
import { checkMarkdown } from "../../src/report/markdown.js";
import { renderSarif, type DescribedRule } from "../../src/report/sarif.js";
import { finding, span, times } from "./samples.js";

describe("sarif", () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const page = "# some-rule\n\nFinds a\nfault.\n\nRemove it.\n\n## Reported\n\nAn example.";
  const rules: DescribedRule[] = [{ id: "some-rule", severity: "warning", summary: "A fault", page }];

  function validRun(findings: Finding[], described = rules) {
    const log = JSON.parse(renderSarif(findings, described, "1.2.3"));
    const [run] = log.runs;
    validate(log);
    expect(validate.errors).toBeNull();
    return run;
  }

  it("is checked by a schema that can fail", () => {
    expect(validate({ version: "2.1.0", runs: [{ tool: {} }] })).toBe(false);
  });

  it("is valid with no findings", () => {
    expect(validRun([])).toMatchObject({ results: [], columnKind: "utf16CodeUnits" });
  });

  it("gives a full region, an encoded URI and a fingerprint under our own key", () => {
    const [result] = validRun([finding({ ...span("my prompts/#1 100%/é:x.txt", 2, 3, 9, 4), witness: "o3" })]).results;
    expect(result.locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "my%20prompts/%231%20100%25/%C3%A9%3Ax.txt" },
      region: { startLine: 2, startColumn: 3, endLine: 4, endColumn: 9 },
    });
    expect(result.partialFingerprints).toEqual({ "promptwire/v1": "f1" });
  });

  it("gives fixes as replacements", () => {
    const fixes = [{ title: "Wrap {it}", safe: true, edits: [{ ...span("a.ts", 2, 3, 3), text: "() => " }] }];
    expect(validRun([finding({ fixes })]).results[0].fixes).toMatchObject([
      {
        description: { text: "Wrap {{it}}" },
        artifactChanges: [{ replacements: [{ deletedRegion: { startLine: 2 }, insertedContent: { text: "() => " } }] }],
      },
    ]);
  });

  it("escapes braces in a rule's texts, and drops links that lead nowhere", () => {
    const page = "# some-rule\n\nSee [that](../that/README.md) and [this](https://example.com/a).";
    const [rule] = validRun([], [{ ...rules[0]!, summary: "A ${name}", page }]).tool.driver.rules;
    expect([rule.shortDescription.text, rule.help.markdown]).toEqual([
      "A ${{name}}",
      "See that and [this](https://example.com/a).",
    ]);
  });

  it("describes each rule once, also one that has no page or is not listed", () => {
    const run = validRun([finding({ rule: "custom" }), finding()], [...rules, ...rules]);
    expect(run.tool.driver.rules).toMatchObject([
      { id: "some-rule", fullDescription: { text: "Finds a fault." }, help: { text: "Finds a\nfault.\n\nRemove it." } },
      {
        id: "custom",
        shortDescription: { text: "custom" },
        fullDescription: { text: "custom" },
        help: { text: "custom" },
      },
    ]);
    expect(run.results).toMatchObject([{ ruleIndex: 1 }, { ruleIndex: 0 }]);
  });

  it("doubles braces and makes no link of quoted text", () => {
    const [result] = validRun([finding({ message: "{0} and [see](1)", help: "fill ${x}" })]).results;
    expect(result.message.text).toBe("{{0}} and \\[see\\](1)\nhelp: fill ${{x}}");
  });

  it("merges related locations that are the same place", () => {
    const related = ["one", "one", "two"].map((message) => ({ ...span("b.txt", 1), message }));
    expect(validRun([finding({ related })]).results[0].relatedLocations).toMatchObject([
      { message: { text: "one\ntwo" } },
    ]);
  });

  it("keeps the gravest 25,000 results and says so", () => {
    const findings = [...times(25_000, () => finding({ severity: "note" })), finding({ severity: "error" })];
    const [run] = JSON.parse(renderSarif(findings, rules, "1.2.3")).runs;
    expect(run.results).toHaveLength(25_000);
    expect(run.results[0].level).toBe("error");
    expect(run.invocations[0].toolExecutionNotifications[0].message.text).toContain("leaves out 1 finding");
  });
});

describe("github", () => {
  it("escapes properties and data by their own rules", () => {
    expect(renderGithub([finding({ path: "a,b:c%\n.txt", message: "100%, a: b\r\nc", help: "fix" })])).toBe(
      "::warning file=a%2Cb%3Ac%25%0A.txt,line=1,endLine=1,col=1,endColumn=2,title=promptwire some-rule" +
        "::100%25, a: b%0D%0Ac%0Ahelp: fix\n",
    );
  });

  it("puts errors first, calls a note a notice, and gives no columns for several lines", () => {
    const lines = renderGithub([finding({ severity: "note", endLine: 3 }), finding({ severity: "error" })]).split("\n");
    expect(lines).toEqual([
      expect.stringMatching(/^::error /),
      expect.stringMatching(/^::notice .*endLine=3,title/),
      "",
    ]);
  });
});

describe("gitlab", () => {
  it("gives the fields that Code Quality requires, with distinct fingerprints", () => {
    const location = { path: "src/a.ts", lines: { begin: 1 } };
    expect(JSON.parse(renderGitlab([finding({ severity: "error" }), finding({ severity: "note" })]))).toMatchObject([
      { check_name: "some-rule", description: "something is wrong", severity: "critical", fingerprint: "f1", location },
      { severity: "info", fingerprint: "f1-1" },
    ]);
  });

  it("is an empty list for a clean run", () => {
    expect(renderGitlab([])).toBe("[]\n");
  });
});

it("annotations and Markdown fold the findings of one cause", () => {
  const findings = [2, 3, 4].map((line) => finding({ ...span("a.ts", line), cause: "one slip" }));
  const summary = { prompts: 1, routers: 0, builders: 0, gaps: 0, files: 1, hidden: 0 };
  for (const report of [renderGithub(findings), checkMarkdown({ version: 1, findings, summary })]) {
    expect(report.match(/some-rule/g)).toHaveLength(1);
    expect(report).toMatch(/2 more with the same cause \(one slip\): `?a\.ts:3`? and `?a\.ts:4/);
  }
});
