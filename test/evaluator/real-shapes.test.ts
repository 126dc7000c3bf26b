import { describe, expect, it } from "vitest";
import { factsOf, prose } from "../support/rules.js";
import { deadTests, execute, explainer, lettersIn, routed, withPrompts } from "./support.js";

const IDS = ["gpt-4o", "gpt-5", "GPT-5-mini", "openai/gpt-5", "claude-sonnet-4", "anthropic/claude-3", "o3", "llama-3"];

/** Each has a `pick` that takes the id, or a model with that id. */
const ROUTERS: Record<string, string> = {
  "the longest prefix": `const BY_PREFIX = { gpt: A, "gpt-5": B, claude: C };
    export function pick(id: string) {
      const key = Object.keys(BY_PREFIX).sort((a, b) => b.length - a.length).find((prefix) => id.startsWith(prefix));
      return key === undefined ? Z : BY_PREFIX[key];
    }`,
  "the best match so far": `const BY_PREFIX = { gpt: A, "gpt-5": B, claude: C };
    export function pick(id: string) {
      let best = "";
      for (const prefix in BY_PREFIX) if (id.startsWith(prefix) && prefix.length > best.length) best = prefix;
      return best ? BY_PREFIX[best] : Z;
    }`,
  "rules with priorities": `const RULES = [{ rank: 1, test: /gpt/, text: A }, { rank: 5, test: /gpt-5/, text: B }];
    export const pick = (id: string) => RULES.filter(({ test }) => test.test(id)).sort((a, b) => b.rank - a.rank)[0]?.text ?? Z;`,
  "strings or expressions": `const RULES = [{ match: "claude", text: A }, { match: /^gpt-5/i, text: B }, { match: ["o3", "gpt-4"], text: C }];
    function matches(match, id) {
      if (match instanceof RegExp) return match.test(id);
      return Array.isArray(match) ? match.some((part) => id.includes(part)) : id.includes(match);
    }
    export const pick = (id: string) => RULES.find(({ match }) => matches(match, id))?.text ?? Z;`,
  "a Map of expressions": `const RULES = new Map([[/^gpt-5/i, A], [/claude/, B]]);
    export function pick(id: string) {
      for (const [pattern, text] of RULES) if (pattern.test(id)) return text;
      return Z;
    }`,
  globs: `const RULES = [["gpt-5*", A], ["*claude*", B]];
    const toRegExp = (glob) => new RegExp("^" + glob.split("*").join(".*") + "$", "i");
    export const pick = (id: string) => RULES.find(([glob]) => toRegExp(glob).test(id))?.[1] ?? Z;`,
  "a provider and a name": `export function pick(modelId: string) {
      const [provider, ...rest] = modelId.split("/");
      const name = rest.length > 0 ? rest.join("/") : provider;
      if (provider === "anthropic") return A;
      return name.startsWith("gpt-5") ? B : Z;
    }`,
  "the last segment, popped": `export function pick(id: string) {
      const segments = id.toLowerCase().split("/");
      const name = segments.pop() ?? id;
      return name.startsWith("gpt") ? A : name.startsWith("claude") ? B : Z;
    }`,
  "a parsed version": `function parse(id) {
      const found = /(?<family>gpt|claude)\\D*(?<major>\\d+)/i.exec(id);
      return found ? { family: found.groups.family.toLowerCase(), major: +found.groups.major } : null;
    }
    export function pick(id: string) {
      const model = parse(id);
      if (!model) return Z;
      return model.family === "gpt" ? (model.major >= 5 ? A : B) : C;
    }`,
  "a destructured match": `export function pick(id: string) {
      const [, major = "0"] = id.match(/gpt-(\\d+)/) ?? [];
      return parseInt(major, 10) >= 5 ? A : id.includes("claude") ? B : Z;
    }`,
  "a match or an empty list": `export function pick(id: string) {
      const family = (id.match(/gpt|claude/) || [])[0];
      return family === "gpt" ? A : family === "claude" ? B : Z;
    }`,
  "aliases first": `const ALIASES = { o3: "gpt-5", sonnet: "claude-sonnet-4" };
    export function pick(id: string) {
      const name = ALIASES[id] ?? id;
      return name.includes("gpt-5") ? A : name.includes("claude") ? B : Z;
    }`,
  "stripped prefixes": `export function pick(id: string) {
      for (const prefix of ["openai/", "anthropic/"]) if (id.startsWith(prefix)) id = id.slice(prefix.length);
      return id.startsWith("gpt") ? A : id.startsWith("claude") ? B : Z;
    }`,
  "an own key": `const EXACT = { "gpt-5": A, "gpt-4o": B };
    export const pick = (id: string) => (Object.prototype.hasOwnProperty.call(EXACT, id) ? EXACT[id] : Z);`,
  "curried matchers": `const has = (...needles) => (id) => needles.some((needle) => id.toLowerCase().includes(needle));
    const not = (test) => (id) => !test(id);
    const all = (...tests) => (id) => tests.every((test) => test(id));
    const RULES = [{ when: all(has("gpt"), not(has("mini"))), text: () => A }, { when: has("claude", "o3"), text: () => B }];
    export const pick = (id: string) => RULES.find(({ when }) => when(id))?.text() ?? Z;`,
  "strategy classes": `class Gpt { matches(id) { return id.includes("gpt") } text() { return A } }
    class Claude { matches(id) { return id.includes("claude") } text() { return B } }
    const VARIANTS = [new Gpt(), new Claude()];
    export function pick(id: string) {
      for (const variant of VARIANTS) if (variant.matches(id)) return variant.text();
      return Z;
    }`,
  "resolvers tried in turn": `const gpt = (id) => (id.includes("gpt") ? A : undefined);
    const claude = (id) => (id.includes("claude") ? B : undefined);
    export const pick = (id: string) => gpt(id) ?? claude(id) ?? Z;`,
  "a profile object": `export function pick(id: string) {
      const traits = { gpt: /gpt/i.test(id), claude: id.includes("claude") };
      return traits.gpt ? { system: A, temperature: 1 } : traits.claude ? { system: B } : { system: Z };
    }`,
  "an index": `const NEEDLES = ["gpt-5", "claude"], TEXTS = [A, B];
    export function pick(id: string) {
      const at = NEEDLES.findIndex((needle) => id.includes(needle));
      return at >= 0 ? TEXTS[at] : Z;
    }`,
  "a while loop": `const RULES = [["gpt-5", A], ["claude", B]];
    export function pick(id: string) {
      let at = 0;
      while (at < RULES.length) { if (id.includes(RULES[at][0])) return RULES[at][1]; at += 1; }
      return Z;
    }`,
  "rules added one by one": `const RULES = [];
    RULES.push({ needle: "gpt-5", text: A });
    RULES.push({ needle: "claude", text: B });
    export const pick = (id: string) => RULES.find(({ needle }) => id.includes(needle))?.text ?? Z;`,
  "a normalising chain": `const normalise = (id) => id.trim().toLowerCase().replace(/[._\\s]+/g, "-").split("/").slice(-1)[0];
    export function pick(id: string) {
      const name = normalise(id);
      switch (name.split("-")[0]) { case "gpt": case "o3": return A; case "claude": return B; default: return Z; }
    }`,
  "a search for an expression": `export const pick = (id: string) => (id.search(/gpt-5/i) !== -1 ? A : ~id.indexOf("claude") ? B : Z);`,
  "a table built from families": `const FAMILIES = { gpt: { needles: ["gpt", "o3"], text: A }, claude: { needles: ["claude"], text: B } };
    const ROWS = Object.values(FAMILIES).flatMap(({ needles, text }) => needles.map((needle) => [needle, text]));
    export const pick = (id: string) => ROWS.reduce((found, [needle, text]) => found ?? (id.includes(needle) ? text : undefined), undefined) ?? Z;`,
  "a default set first": `export function pick(id: string) {
      let text;
      if (/gpt-5/.test(id)) text = A;
      text ??= id.includes("claude") ? B : Z;
      return text;
    }`,
  "a nested table": `const TABLE = { openai: { "gpt-5": A }, anthropic: { "claude-3": B } };
    export function pick(modelId: string) { const [vendor, name] = modelId.split("/"); return TABLE[vendor]?.[name] ?? Z; }`,
  "a guard that throws": `export function pick(id: string) {
      if (typeof id !== "string" || id.length === 0) throw new TypeError("No id");
      return id.includes("gpt") ? A : id.includes("claude") ? B : Z;
    }`,
  "a try that only logs": `export function pick(id: string, hooks = { start() {} }) {
      try { hooks.start(); return id.includes("gpt") ? A : id.includes("claude") ? B : Z; } catch (error) { console.log(error); }
    }`,
  "a last match that wins": `export function pick(id: string) {
      let text = Z;
      Object.entries({ gpt: A, "gpt-5": B }).forEach(([needle, candidate]) => { if (id.includes(needle)) text = candidate; });
      return text;
    }`,
};

describe("a router is understood with", () => {
  it.each(Object.entries(ROUTERS))("%s", (_, source) => {
    const files = withPrompts(source);
    const facts = factsOf(files);
    const { pick } = execute<{ pick(id: string): unknown }>(files);
    expect(IDS.map((id) => routed(facts, id)).join()).toBe(IDS.map((id) => lettersIn(pick(id))).join());
    expect(deadTests(facts)).toEqual([]);
  });
});

const BEYOND_REACH: Record<string, string> = {
  "some segment": `export const pick = (id: string) =>
      id.split(/[/-]/).some((word) => word === "mini") ? A : id.includes("claude") ? B : Z;`,
  "a cache": `const cache = new Map();
    export function pick(id: string) {
      if (cache.has(id)) return cache.get(id);
      const text = id.includes("gpt") ? A : id.includes("claude") ? B : Z;
      cache.set(id, text);
      return text;
    }`,
};

describe("the real route is among the possible ones with", () => {
  it.each(Object.entries(BEYOND_REACH))("%s", (_, source) => {
    const files = withPrompts(source);
    const facts = factsOf(files);
    const { pick } = execute<{ pick(id: string): unknown }>(files);
    for (const id of IDS) expect(routed(facts, id)).toContain(lettersIn(pick(id)));
    expect(deadTests(facts)).toEqual([]);
  });
});

const [BASE, PLAN] = [JSON.stringify(prose("base")), JSON.stringify(prose("plan"))];

/** Each `build` gives the base text, and then the plan text if `p.plan` is set. */
const BUILDERS: Record<string, string> = {
  "a fluent builder": `class Builder {
      private parts: string[] = [];
      add(text) { this.parts.push(text); return this; }
      addIf(wanted, text) { return wanted ? this.add(text) : this; }
      build() { return this.parts.join("\\n"); }
    }
    export const build = (p) => new Builder().add(${BASE}).addIf(p.plan, ${PLAN}).build();`,
  "a field that grows": `class Writer { text = ""; write(more) { this.text += more + "\\n"; } toString() { return this.text; } }
    export function build(p) { const out = new Writer(); out.write(${BASE}); if (p.plan) out.write(${PLAN}); return out.toString(); }`,
  "a subclass": `class Agent { prompt(p) { return ${BASE}; } }
    class Planner extends Agent { prompt(p) { return super.prompt(p) + (p.plan ? ${PLAN} : ""); } }
    export const build = (p) => new Planner().prompt(p);`,
  "sections with priorities": `export function build(p) {
      const sections = [];
      if (p.plan) sections.push({ order: 2, text: ${PLAN} });
      sections.push({ order: 1, text: ${BASE} });
      return sections.sort((a, b) => a.order - b.order).map(({ text }) => text).join("\\n");
    }`,
  "a table of section functions": `const SECTIONS = [() => ${BASE}, ({ plan }) => (plan ? ${PLAN} : null)];
    export async function build(p) {
      const texts = await Promise.all(SECTIONS.map(async (section) => section(p)));
      return texts.filter((text): text is string => typeof text === "string" && text.length > 0).join("\\n\\n").trim();
    }`,
  "an object of sections": `export function build(p) {
      const sections = { base: ${BASE}, ...(p.plan && { plan: ${PLAN} }) };
      return Object.values(sections).join("\\n");
    }`,
  "a Map of sections": `export function build(p) {
      const sections = new Map([["base", ${BASE}]]);
      if (p.plan) sections.set("plan", ${PLAN});
      const lines = [];
      sections.forEach((text) => lines.push(text));
      return lines.join("\\n");
    }`,
  "a reduce without a start": `export const build = (p) => [${BASE}, p.plan ? ${PLAN} : ""].reduce((all, next) => all + "\\n" + next);`,
  "a pipeline": `const STEPS = [(text) => text + ${BASE}, (text, p) => (p.plan ? \`\${text}\\n\${${PLAN}}\` : text)];
    export const build = (p) => STEPS.reduce((text, step) => step(text, p), "");`,
  "a tag of its own": `const lines = (strings, ...values) => strings.reduce((all, part, at) => all + part + (values[at] ?? ""), "");
    export const build = (p) => lines\`${prose("base")}\n\${p.plan ? ${PLAN} : ""}\`;`,
  "tidied blank lines": `export const build = (p) => \`${prose("base")}\n\n\${p.plan ? ${PLAN} : ""}\`.replace(/\\n{3,}/g, "\\n\\n").trim();`,
  "lines tidied one by one": `export const build = (p) =>
      [${BASE}, p.plan && ${PLAN}].filter(Boolean).map((line) => line.trimEnd()).join("\\n").replaceAll("\\t", "  ");`,
  "a local helper that pushes": `export function build(p) {
      const out = [];
      function section(title, ...body) { if (body.every((line) => !line)) return; out.push("## " + title, ...body, ""); }
      section("Role", ${BASE});
      section("Plan", p.plan ? ${PLAN} : undefined);
      return out.join("\\n");
    }`,
  "a collector handed down": `const addPlan = (lines, { plan }) => { if (!plan) return; lines.push(${PLAN}); };
    export function build(p) { const lines = [${BASE}]; addPlan(lines, p); return lines.join("\\n"); }`,
  "a list of messages": `export const build = (p) => [
      { role: "system", content: ${BASE} },
      ...(p.plan ? [{ role: "system", content: ${PLAN} }] : []),
    ];`,
  "a set of lines": `export function build(p) {
      const lines = new Set([${BASE}]);
      if (p.plan) lines.add(${PLAN}).add(${BASE});
      return Array.from(lines).join("\\n");
    }`,
  "an async generator": `async function* sections(p) { yield ${BASE}; if (p.plan) yield* [${PLAN}]; }
    export async function build(p) { let text = ""; for await (const part of sections(p)) text += part; return text; }`,
  "numbered rules": `export const build = (p) =>
      [${BASE}, ...(p.plan ? [${PLAN}] : [])].map((rule, at) => \`\${at + 1}. \${rule}\`).join("\\n");`,
  "a function called at once": `export const build = (p) => ${BASE} + (() => { switch (!!p.plan) { case true: return ${PLAN}; default: return ""; } })();`,
  "an insertion by splice": `export function build(p) { const lines = [${BASE}, "End."]; if (p.plan) lines.splice(1, 0, ${PLAN}); return lines.join("\\n"); }`,
  "a table of flags": `const EXTRA = { plan: ${PLAN} };
    export const build = (p) => [${BASE}, ...Object.entries(EXTRA).filter(([flag]) => p[flag]).map(([, text]) => text)].join("\\n");`,
  "options with defaults": `export function build(p) {
      const { plan = false, ...rest } = { verbose: true, ...p };
      return [${BASE}].concat(plan ? ${PLAN} : []).join("\\n");
    }`,
};

describe("a builder is understood with", () => {
  it.each(Object.entries(BUILDERS))("%s", (_, source) => {
    const explain = explainer({ "src/main.ts": source });
    const told = (set: Record<string, unknown>) =>
      explain("build", set)
        .segments.flatMap(({ text, presence }) =>
          [...text.matchAll(/the (\w+) agent/g)].map(([, name]) => `${name} ${presence}`),
        )
        .join();
    expect([{}, { "p.plan": true }, { "p.plan": false }].map(told).join("; ")).toBe(
      "base present,plan conditional; base present,plan present; base present,plan absent",
    );
  });
});
