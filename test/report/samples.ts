import type { Check, Drift, ExplainFunction, Finding, ModelChange, PromptMap } from "../../src/model/results.js";

export const plain = { colour: false, width: 100, verbose: false };

export function span(path: string, line: number, column = 1, endColumn = column + 1, endLine = line) {
  return { path, line, column, endLine, endColumn };
}

export function finding(fields: Partial<Finding> = {}): Finding {
  return {
    rule: "some-rule",
    severity: "warning",
    message: "something is wrong",
    related: [],
    fingerprint: "f1",
    ...span("src/a.ts", 1),
    ...fields,
  };
}

export function checkOf(findings: Finding[], summary: Partial<Check["summary"]> = {}): Check {
  return {
    version: 1,
    findings,
    summary: {
      prompts: 2,
      routers: 1,
      builders: 0,
      requests: 1,
      resolved: 1,
      gaps: 0,
      files: 1200,
      hidden: 0,
      ...summary,
    },
  };
}

export function linesOf(files: Record<string, string>) {
  return (path: string, line: number) => files[path]?.split("\n")[line - 1];
}

type ExplainedSegment = ExplainFunction["segments"][number];

export function segment(
  line: number,
  text: string,
  clauses: string[] = [],
  fields: Partial<ExplainedSegment> = {},
): ExplainedSegment {
  const presence = clauses.length > 0 ? "conditional" : "present";
  const opposite = (test: string) =>
    test.startsWith("!") ? test.slice(1) : test.includes(" ") ? test.replace("===", "!==") : `!${test}`;
  const tests = clauses.map((clause) => {
    const whole = clause.replace(/^\((.*)\)$/, "$1");
    return { text: whole, opposite: whole.split(" || ").map(opposite), needsBrackets: whole.includes(" || ") };
  });
  return {
    path: "src/a.ts",
    line,
    text,
    clauses,
    tests,
    condition: clauses.join(" && ") || "always",
    presence,
    ...fields,
  };
}

export function functionOf(fields: Partial<ExplainFunction>): ExplainFunction {
  const empty = { inputs: [], segments: [], results: [], definitions: [], gaps: [] };
  return { version: 1, kind: "function", id: "src/a.ts#build", path: "src/a.ts", line: 1, ...empty, ...fields };
}

export function mapOf(fields: Partial<PromptMap>): PromptMap {
  return { version: 1, prompts: [], routers: [], builders: [], requests: [], tools: [], gaps: [], ...fields };
}

export function driftOf(fields: Partial<Drift>): Drift {
  const unchanged = { models: [], prompts: [], moved: [], segments: [] };
  return {
    version: 1,
    base: "0123456789abcdef0123456789abcdef01234567",
    ...unchanged,
    findings: { introduced: [], inherited: [], fixed: [] },
    incoming: { ...unchanged, conflicts: [] },
    ...fields,
  };
}

export function modelChange(fields: Partial<ModelChange> = {}): ModelChange {
  return {
    request: "src/a.ts#ask",
    main: true,
    models: ["gpt-5"],
    diff: "@@ system @@\n Be kind.\n-Be brief.\n+Be thorough.\n",
    tokensBefore: 1200,
    tokensAfter: 1210,
    toolsAdded: [],
    toolsRemoved: [],
    files: [],
    ...fields,
  };
}

export function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index));
}
