import { describe, expect, it } from "vitest";
import type { ExplainFunction, ModelRoute } from "../../src/model/results.js";
import { outline } from "../../src/report/outline.js";
import { shortPaths } from "../../src/report/short-names.js";
import { explanationText } from "../../src/report/text/explain.js";
import { functionOf, plain, segment } from "./samples.js";

describe("a function", () => {
  const render = (fields: Partial<ExplainFunction>, options = plain) => explanationText(functionOf(fields), options);

  it("nests segments by their clauses, in order, and says each clause once", () => {
    const segments = [
      segment(2, "You are an agent."),
      segment(3, "\n\n"),
      segment(4, "## Tools", ["!minimal"]),
      segment(5, "Use the shell.", ["!minimal", "shell"]),
      segment(6, "Ask first.", ["!minimal", "shell"], { presence: "absent" }),
      segment(10, "- ‹skill›", ["a || b", "skills"], { repeats: true }),
      segment(11, "Plan only.", [], { destination: "message.parts" }),
    ];
    expect(render({ segments, inputs: ["minimal", "shell"] })).toBe(`src/a.ts#build  line 1
6 segments: 2 present (+), 3 conditional (?), 1 absent (-)

+  2  You are an agent.
      if !minimal
?  4  │ ## Tools
      │ if shell
?  5  │ │ Use the shell.
-  6  │ │ Ask first.
      if (a || b) && skills
? 10  │ - ‹skill›  [repeats]
+ 11  Plan only.  [into message.parts]

Inputs for --set: minimal, shell
`);
  });

  it("shortens long text to its headings, unless verbose", () => {
    const segments = [segment(2, "You are an agent.\nBe brief.\n\n# Tools\nRead first.\n\nGuidelines:\n- one\n- two")];
    expect(render({ segments })).toContain("+ 2  You are an agent. …\n     # Tools …\n     Guidelines: …\n");
    expect(render({ segments }, { ...plain, verbose: true })).toContain("Read first.");
  });

  it("lists results with every condition, then definitions and gaps", () => {
    const text = render({
      results: [
        { path: "src/a.ts", line: 3, value: '"minimal"', conditions: ["isChild", "isCron"], presence: "conditional" },
      ],
      definitions: [{ name: "isCron", meaning: 'key.startsWith("cron:")' }],
      gaps: [{ path: "src/a.ts", line: 9, reason: "recursion" }],
    });
    expect(text).toMatch(
      /\? "minimal" {2}line 3\n +if isChild\n +or isCron\n[^]*isCron = key[^]*src\/a.ts:9 {2}recursion/,
    );
  });

  it("says so when nothing is emitted", () => {
    expect(render({})).toContain("emits no text");
  });
});

describe("a model", () => {
  const at = (line: number) => ({ path: "src/a.ts", line });
  const route = (fields: Partial<ModelRoute>): ModelRoute => ({
    ...at(5),
    router: "src/a.ts#pick",
    prompts: ["default.txt"],
    certain: true,
    test: "otherwise",
    failed: [{ ...at(3), test: 'id.includes("claude")' }],
    stages: [],
    bypasses: [],
    ...fields,
  });
  const render = (routes: ModelRoute[]) =>
    explanationText({ version: 1, kind: "model", model: "Claude", known: true, routes }, plain);

  it("gives the prompt, the failed tests, the near miss and who skips the router", () => {
    const nearMiss = { ...at(3), needle: "claude", by: "case" as const, prompts: ["claude.txt"] };
    expect(render([route({ nearMiss, bypasses: [{ path: "src/b.ts", line: 7, condition: "agent.prompt" }] })]))
      .toBe(`Claude

src/a.ts#pick
  gets default.txt
    failed  line 3  id.includes("claude")
    chosen  line 5  otherwise
    near miss: only letter case keeps it from "claude" at line 3, which gives claude.txt
  bypass: src/b.ts:7 skips this router when agent.prompt
`);
  });

  it("gives alternatives with their conditions, and a shared failed test once", () => {
    const text = render(["plan", "!plan"].map((condition) => route({ certain: false, condition })));
    expect(text).toMatch(/not certain: one of 2 routes[^]*may get default.txt\n +if plan[^]*if !plan/);
    expect(text.match(/failed/g)).toHaveLength(1);
  });

  it("says so when no router looks at the model", () => {
    expect(render([])).toContain("No router chooses a prompt by model id");
  });
});

it("shows who loads a prompt, when, for which models, and its copies", () => {
  const at = { path: "src/a.ts", line: 4 };
  const text = explanationText(
    {
      version: 1,
      kind: "prompt",
      id: "gpt.txt",
      path: "gpt.txt",
      line: 1,
      status: "live",
      loaders: [{ ...at, message: "imports it" }],
      routes: [{ ...at, router: "src/a.ts#pick", condition: "isGpt", models: 40, examples: ["gpt-5", "gpt-4o"] }],
      builders: [{ ...at, builder: "src/a.ts#build", condition: "always" }],
      copies: [{ path: "b.txt", line: 9, prompt: "b.txt", title: "Safety", identical: false }],
    },
    plain,
  );
  expect(text).toMatch(
    /src\/a.ts:4 {2}imports it[^]*if isGpt\n +for 40 known models: gpt-5, gpt-4o and 38 more[^]*b.txt:9 {2}differs {2}Safety/,
  );
});

it("takes tags for headings, but not comments in fenced code", () => {
  const lines = outline("Intro\n```sh\n# a comment\n```\n<rules>\nBe brief.\n</rules>");
  expect(lines.map(({ text }) => text)).toEqual(["Intro", "<rules>"]);
});

it("shortens paths only as far as they stay distinct", () => {
  const ids = ["a/x/p.txt", "b/x/p.txt", "p.txt", "a/q.txt"];
  expect(ids.map(shortPaths(ids))).toEqual(["a/x/p.txt", "b/x/p.txt", "p.txt", "q.txt"]);
});
