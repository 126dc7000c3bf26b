import { describe, expect, it } from "vitest";
import type { ExplainFunction } from "../../src/model/results.js";
import { prose } from "../support/rules.js";
import { explainer, withPrompts } from "./support.js";

const outline = ({ segments }: ExplainFunction) =>
  segments.map(({ line, condition, text }) => `${line} [${condition}] ${text}`);
const presences = ({ segments }: ExplainFunction) => segments.map(({ presence }) => presence).join(" ");

describe("a builder", () => {
  const explain = explainer({
    "src/main.ts": `import { toolSection } from "./tools.js";
export function buildPrompt({ mode, user, tools }: Options, limits) {
  const isMinimal = mode === "minimal" || mode === "none";
  const lines = ["You are a careful coding agent."];
  if (!isMinimal) {
    lines.push(\`You are working for \${user.name}.\`);
    if (limits.depth > 1) lines.push("Do not start other agents.");
  }
  if (mode === "plan") lines.push("Plan, and never edit.");
  else lines.push("Edit files as needed.");
  return [...lines, ...toolSection(tools)].join("\\n");
}`,
    "src/tools.ts": `export function toolSection(tools) {
  if (tools.length === 0) return [];
  return ["You can use these tools:", ...tools.map((tool) => \`- \${tool.name} is ready\`)];
}`,
  });

  it("has its segments in order, with their lines and conditions in the source's own names", () => {
    const explanation = explain("buildPrompt");
    expect(outline(explanation)).toEqual([
      "4 [always] You are a careful coding agent.",
      "6 [!isMinimal] You are working for ‹user.name›.",
      "7 [!isMinimal && limits.depth > 1] Do not start other agents.",
      '9 [mode === "plan"] Plan, and never edit.',
      '10 [mode !== "plan"] Edit files as needed.',
      "3 [tools.length] You can use these tools:",
      "3 [tools.length] - ‹tool.name› is ready",
    ]);
    expect(explanation.segments.at(-1)).toMatchObject({ path: "src/tools.ts", repeats: true });
    expect(explanation.definitions).toEqual([{ name: "isMinimal", meaning: 'mode === "minimal" || mode === "none"' }]);
  });

  it("keeps the segments that set inputs rule out in their places", () => {
    expect(presences(explain("buildPrompt", { mode: "plan", tools: [] }))).toBe(
      "present present conditional present absent absent absent",
    );
    expect(explain("buildPrompt", { "user.name": "Ada" }).segments[1]!.text).toBe("You are working for Ada.");
  });

  it("names the nearest input for one that it does not read", () => {
    expect(() => explain("buildPrompt", { "limits.dept": 2 })).toThrow(
      /no input named "limits.dept". Did you mean limits.depth\?/,
    );
  });

  it("names the nearest function for one that is not there", () => {
    expect(() => explain("buildPromt")).toThrow(/Did you mean src\/main.ts#buildPrompt\?/);
  });
});

it("gives a classifier's results, each with every condition that gives it", () => {
  const explain = explainer({
    "src/main.ts": `export function modeOf(run) {
  if (run.isSubagent) return "minimal";
  if (run.trigger === "cron") return "minimal";
  return run.raw ? "none" : "full";
}`,
  });
  expect(explain("modeOf").results.map(({ value, line, conditions }) => [value, line, ...conditions])).toEqual([
    ['"minimal"', 2, "run.isSubagent", 'run.trigger === "cron"'],
    ['"none"', 4, '!run.isSubagent && run.trigger !== "cron" && run.raw'],
    ['"full"', 4, '!run.isSubagent && run.trigger !== "cron" && !run.raw'],
  ]);
  expect(explain("modeOf", { "run.trigger": "cron" }).results.map(({ presence }) => presence)).toEqual([
    "present",
    "absent",
    "absent",
  ]);
});

it("gives a fallback chain in the order in which it is tried", () => {
  const explain = explainer(
    withPrompts("export const promptOf = (agent, config) => agent.prompt ?? config.prompt ?? A;"),
  );
  expect(explain("promptOf").results.map(({ value, conditions }) => `${value} if ${conditions}`)).toEqual([
    "agent.prompt if agent.prompt != null",
    "config.prompt if agent.prompt == null && config.prompt != null",
    "src/prompts/A.txt if agent.prompt == null && config.prompt == null",
  ]);
  expect(explain("promptOf").segments.at(-1)).toMatchObject({ text: prose("A"), path: "src/prompts/A.txt", line: 1 });
});

it("keeps a segment whose text is rewritten once the set inputs make all of it known", () => {
  const explain = explainer({
    "src/main.ts": `export const build = (p) =>
  ["${prose("first")}", p.plan ? "${prose("plan")}" : ""].join(" ").replace("never", "do not");`,
  });
  expect(presences(explain("build", { "p.plan": true }))).toBe("present");
});

it("follows JSX components", () => {
  const explain = explainer({
    "src/main.ts": 'export { AgentPrompt } from "./agent.js";',
    "src/agent.tsx": `import { PromptElement, SystemMessage } from "@vscode/prompt-tsx";
class Safety extends PromptElement {
  render() { return <>{this.props.strict && <>You must refuse harmful requests.</>}</>; }
}
export class AgentPrompt extends PromptElement {
  render() {
    return <SystemMessage>
      ${prose("editor")}<br />
      <Safety strict={this.props.audience === "public"} />
    </SystemMessage>;
  }
}`,
  });
  expect(outline(explain("src/agent.tsx#AgentPrompt"))).toEqual([
    `8 [always] ${prose("editor")}`,
    '3 [this.props.audience === "public"] You must refuse harmful requests.',
  ]);
});

it("shows text that is stored into messages, and not the messages that are handed back", () => {
  const explain = explainer(
    withPrompts(`export function remind(messages, agent) {
  const last = messages.findLast((message) => message.role === "user");
  if (!last) return messages;
  if (agent.name === "plan") last.parts.push({ type: "text", text: A });
  return messages;
}`),
  );
  expect(explain("remind").segments).toMatchObject([
    { prompt: "src/prompts/A.txt", destination: "last.parts", condition: 'last && agent.name === "plan"' },
  ]);
  expect(presences(explain("remind", { "agent.name": "build" }))).toBe("absent");
});

it("leaves out what goes to a project's own logger", () => {
  const explain = explainer({
    "src/main.ts": `import { debugLogger } from "./logging.js";
export function buildPrompt(home) {
  if (!home) debugLogger.warn("Could not find the home folder, so the default is used.");
  return "${prose("base")}";
}`,
    "src/logging.ts": "export const debugLogger = { warn: (text) => stream.write(text) };",
  });
  expect(explain("buildPrompt").segments.map(({ text }) => text)).toEqual([prose("base")]);
});

it("lets a call in a test be set as it is spelled", () => {
  const explain = explainer({
    "src/main.ts": `export function buildPrompt(settings, key) {
      let text = "${prose("base")}";
      if (settings.isTrusted()) text += "Follow the project's own rules.";
      if (isTimed(key)) text += "Nobody is watching this run.";
      return text;
    }`,
  });
  expect(explain("buildPrompt").inputs).toContain("settings.isTrusted()");
  const given = { "settings.isTrusted()": false, "isTimed(key)": true };
  expect(presences(explain("buildPrompt", given))).toBe("present absent present");
});
