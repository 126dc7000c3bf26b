import { describe, expect, it } from "vitest";
import { factsOf } from "../support/rules.js";
import { deadTests, type Files, shadowed, withPrompts } from "./support.js";

/** The second test looks dead, unless what comes between can change the answer. */
const twice = (subject: string, between: string, parameters: string, before = "") =>
  `${before}
  export async function pick(${parameters}) {
    if (${subject}.includes("gpt")) return A;
    ${between};
    if (${subject}.includes("gpt-5")) return B;
    return Z;
  }`;

/** The second test looks dead, unless the guard of the first can be false. */
const guarded = (guard: string, before: string, setup = "") =>
  `${before}
  export function pick(id: string, options) {
    ${setup};
    if (${guard} && id.includes("gpt")) return A;
    if (id.includes("gpt-5")) return B;
    return Z;
  }`;

const inClass = (members: string, guard: string, between = "") =>
  `import { Base } from "sdk";
  export class Agent extends Base {
    ${members}
    async pick() {
      if (${guard} && this.modelId.includes("gpt")) return A;
      ${between};
      if (this.modelId.includes("gpt-5")) return B;
      return Z;
    }
  }`;

const two = (first: string, between: string, second: string, parameters: string, before = "") =>
  `${before}
  export function pick(${parameters}) {
    if (${first}) return A;
    ${between};
    if (${second}) return B;
    return Z;
  }`;

/** The second row looks dead, unless other code changes the table. */
const inTable = (others: string) =>
  `export const ROUTES = [{ needle: "gpt", prompt: A }, { needle: "gpt-5", prompt: B }];
  ${others}
  export const pick = (id: string) => ROUTES.find((route) => id.includes(route.needle))?.prompt ?? Z;`;

const SDK = 'import { resolveAlias, applyOverrides, reload, settings, track, watch } from "sdk";';

const LIVE: Record<string, string | [string, Files]> = {
  "a reassigned id": twice("id", "id = resolveAlias(id)", "id: string", SDK),
  "an id reassigned in a loop": twice("id", "while (aliases[id]) id = aliases[id]", "id: string, aliases"),
  "an id reassigned by destructuring": twice("id", "[id] = ids", "id: string, ids"),
  "an id that is a loop's variable": twice("id", "for (id of ids) if (id) break", "id: string, ids"),
  "an id reassigned by a callback": twice("id", "watch((next) => { id = next })", "id: string", SDK),
  "an id reassigned by the callback of some": twice("id", "[...ids].some((next) => (id = next))", "id: string, ids"),
  "an assigned field": twice("model.id", "model.id = model.fallback", "model"),
  "a field assigned through an alias": twice("model.api.id", "const { api } = model; api.id = api.next", "model"),
  "a model handed to a package": twice("model.id", "resolveAlias(model)", "model", SDK),
  "a nested model handed to a package": twice("input.model.id", "resolveAlias(input.model)", "input", SDK),
  "a model handed over inside an object": twice("model.id", "resolveAlias({ model })", "model", SDK),
  "a model changed by a call whose result is kept": twice("model.id", "const n = applyOverrides(model)", "model", SDK),
  "a model changed by its own method": twice("model.id", "await model.resolve()", "model"),
  "a model changed by Object.assign": twice("model.id", "Object.assign(model, patch)", "model, patch"),
  "a model changed under a condition": twice("model.id", "patch && resolveAlias(model)", "model, patch", SDK),
  "imported settings that are reloaded": twice("settings.modelId", "await reload()", "", SDK),
  "an environment that is loaded": twice("process.env.MODEL_ID", "dotenv.config()", "", 'import dotenv from "dotenv";'),
  "a module variable that a listener sets": twice(
    "modelId",
    "await reload()",
    "",
    `${SDK} let modelId = ""; watch((next) => { modelId = next });`,
  ),
  "a field changed by an inherited method": inClass("", "true", "await this.connect()"),
  "a field changed through super": inClass("", "true", "super.connect()"),
  "a list pushed to": two('tools.includes("edit")', "tools.push(extra)", 'tools.includes("edit")', "tools, extra"),
  "a list pushed to under an alias": two(
    'tools.includes("edit")',
    "tools.push(extra)",
    'tools.includes("edit")',
    "{ tools }, extra",
  ),
  "a set added to": two('run.seen.has("edit")', "run.seen.add(extra)", 'run.seen.has("edit")', "run, extra"),
  "a queue shifted": two('queue[0] === "plan"', "queue.shift()", 'queue[0] === "plan"', "queue"),
  "a deleted field": two("run.plan && run.deep", "delete run.deep", "run.plan && !run.deep && run.deep !== 0", "run"),
  "a string or a list": two('mode.includes("plan")', "", 'mode.includes("plan-deep")', "mode: string | string[]"),
  "an empty list and a missing one": two("tools?.length === 0", "", "!tools?.length", "tools?: string[]"),
  "a failed test and a missing id": two('id?.includes("gpt") === false', "", '!id?.includes("gpt")', "id?: string"),
  "two variables of one name": [
    two(
      'model.includes("gpt")',
      "",
      'current().includes("gpt-5")',
      "model: string",
      'import { current } from "./now.js";',
    ),
    {
      "src/now.ts":
        'let model = ""; export const use = (next) => { model = next }; export const current = () => model;',
    },
  ],
  "two configurations of one name": [
    two(
      'config.mode === "plan"',
      "",
      "isPlanning(id)",
      "id: string",
      'import { read } from "sdk"; import { isPlanning } from "./team.js"; const config = read("user");',
    ),
    {
      "src/team.ts":
        'import { read } from "sdk"; const config = read("team"); export const isPlanning = (id) => config.mode === "plan";',
    },
  ],
  "a switch that other modules can set": guarded("flags.legacy", "export const flags = { legacy: true };"),
  "a switch that a package sets": guarded(
    "flags.legacy",
    `${SDK} const flags = { legacy: true }; applyOverrides(flags);`,
  ),
  "a local switch that a package sets": guarded(
    "flags.legacy",
    SDK,
    "const flags = { legacy: true }; applyOverrides(flags)",
  ),
  "a switch that options override": guarded("flags.legacy", "", "const flags = { legacy: true, ...options }"),
  "a deleted switch": guarded(
    "flags.legacy",
    "",
    "const flags = { legacy: true }; if (options.modern) delete flags.legacy",
  ),
  "a static switch": guarded("Flags.legacy", "export class Flags { static legacy = true }"),
  "a switch declared with var": guarded(
    "legacy",
    "",
    "if (options.modern) { var legacy = false } else { var legacy = true }",
  ),
  "a switch set in a try": guarded("legacy", SDK, "let legacy = false; try { reload(); legacy = true } catch {}"),
  "a switch that a helper sets in a loop": guarded(
    "count < 2",
    "",
    "let count = 0; const bump = () => { count++ }; for (const item of options.items) bump()",
  ),
  "a list that other modules fill": guarded("!state.modern.includes(id)", "export const state = { modern: [] };"),
  "a registry object": guarded(
    "!registry.knows(id)",
    `class Registry { ids = []; register(id) { this.ids.push(id) } knows(id) { return this.ids.includes(id) } }
    export const registry = new Registry();`,
  ),
  "a registry closure": guarded(
    "!registry.knows(id)",
    `function create() { const ids = []; return { register: (id) => { ids.push(id) }, knows: (id) => ids.includes(id) } }
    export const registry = create();`,
  ),
  "a field that the base constructor sets": guarded(
    "new Modern(options).legacy",
    "class Flags { legacy = true; constructor(o) { this.legacy = o.legacy } } class Modern extends Flags {}",
  ),
  "a hook for subclasses": inClass("protected isLegacy() { return true }", "this.isLegacy()"),
  "a constant for subclasses": inClass("protected readonly legacy: boolean = true;", "this.legacy"),
  "an order among enum members": guarded("Tier.Mini > Tier.Large === options.small", "enum Tier { No, Mini, Large }"),
  "a row removed from a Map": `export function pick(id: string, options) {
    const table = new Map([["gpt", A], ["gpt-5", B]]);
    if (options.modern) table.delete("gpt");
    for (const [needle, prompt] of table) if (id.includes(needle)) return prompt;
    return Z;
  }`,
  "a table sorted by length": `const TABLE = [["gpt", A], ["gpt-5", B]];
  export const pick = (id: string) =>
    [...TABLE].sort((a, b) => b[0].length - a[0].length).find(([needle]) => id.includes(needle))?.[1] ?? Z;`,
  "a table that a package sorts": `${SDK} export function pick(id: string) {
    const table = [["gpt", A], ["gpt-5", B]];
    applyOverrides(table);
    for (const [needle, prompt] of table) if (id.includes(needle)) return prompt;
    return Z;
  }`,
  "a fallback for a failed read": `import { readFileSync } from "node:fs";
  export function pick(id: string) {
    try { if (id.includes("gpt")) return readFileSync("src/prompts/C.txt", "utf8"); } catch {}
    if (id.includes("gpt")) return B;
    return Z;
  }`,
  "a fallback for a rejected promise": `export async function pick(id: string, ready) {
    try { if (id.includes("gpt")) { await ready; return A; } } catch {}
    if (id.includes("gpt")) return B;
    return Z;
  }`,
  "a method that gives a new answer each time": two(
    'session.next() === "plan"',
    "",
    'session.next() === "plan"',
    "session",
  ),
  "a field that a passed-in callback may change": twice("model.id", "await beforeRoute(model)", "model, beforeRoute"),
  "a field changed by a helper of the same file": twice(
    "model.id",
    "upgrade(model)",
    "model",
    "function upgrade(m) { m.id = m.successor }",
  ),
  "a field changed by a helper of another file": [
    twice("model.id", "const did = upgrade(model)", "model", 'import { upgrade } from "./upgrade.js";'),
    { "src/upgrade.ts": "export function upgrade(m) { m.id = m.successor; return true }" },
  ],
  "a field with a computed name": twice("model.id", "model[key] = value", "model, key, value"),
  "a field changed in forEach": twice("model.id", "patches.forEach((patch) => { model.id = patch })", "model, patches"),
  "a field changed by listeners": twice("model.id", "hooks.forEach((hook) => hook(model))", "model, hooks"),
  "a field changed by a mapped package call": twice(
    "model.id",
    "await Promise.all(hooks.map((hook) => hook.run(model)))",
    "model, hooks",
  ),
  "a field changed by destructuring": twice("model.id", "[model.id] = ids", "model, ids"),
  "a field changed by a callback": twice("model.id", "await watch((next) => { model.id = next })", "model", SDK),
  "a field of this changed by a callback": inClass("", "true", "await Base.watch((next) => { this.modelId = next })"),
  "a field of this changed in a loop": inClass(
    "",
    "true",
    "while (this.aliases[this.modelId]) this.modelId = this.aliases[this.modelId]",
  ),
  "a field of this changed by its own method": inClass(
    "private advance() { this.modelId = this.queue[0] }",
    "true",
    "this.advance()",
  ),
  "a copy with another id": twice("model.id", "model = { ...model, id: model.fallback }", "model"),
  "an inner variable of the same name": `export function pick(id: string, model) {
    if (id.includes("gpt")) return A;
    { const id = model.family; if (id.includes("gpt-5")) return B; }
    return Z;
  }`,
  "a switch from the environment": guarded("LEGACY", 'const LEGACY = process.env.LEGACY !== "0";'),
  "a switch with a setter": guarded("legacy", "let legacy = true; export function modernise() { legacy = false }"),
  "a switch with a setter in a namespace": guarded(
    "Flags.legacy",
    "export namespace Flags { export let legacy = true }",
  ),
  "a nested switch that other modules can set": guarded(
    "config.prompts.legacy",
    "export const config = { prompts: { legacy: true } };",
  ),
  "a switch exported further down": guarded("flags.legacy", "const flags = { legacy: true }; export { flags };"),
  "a switch that a method sets": guarded(
    "flags.legacy",
    "const flags = { legacy: true, modernise() { this.legacy = false } }; export const go = () => flags.modernise();",
  ),
  "a switch set through an alias": guarded(
    "flags.legacy",
    "",
    "const flags = { legacy: true }; const same = flags; if (options.modern) same.legacy = false",
  ),
  "a switch that a getter hands out": guarded(
    "flags.legacy",
    "const flags = { legacy: true }; export const getFlags = () => flags;",
  ),
  "a switch set by a helper that is handed it": guarded(
    "flags.legacy",
    "const flags = { legacy: true }; const off = (f) => { f.legacy = false }; export const go = () => off(flags);",
  ),
  "a switch with a default": guarded("legacy", "", "const { legacy = true } = options"),
  "a switch set in a callback of find": guarded(
    "legacy",
    "",
    "let legacy = true; options.rules.find((rule) => { legacy = rule.legacy })",
  ),
  "a switch merged by a package": guarded(
    "flags.legacy",
    'import merge from "lodash/merge";',
    "const flags = { legacy: true }; merge(flags, options)",
  ),
  "a random draw": two("Math.random() < 0.5", "", "Math.random() < 0.5", ""),
  "two ids, of which one is kept from before": `export function pick(id: string, fallback: string) {
    const asked = id;
    id = fallback;
    if (id.includes("gpt")) return A;
    if (asked.includes("gpt-5")) return B;
    return Z;
  }`,
  "an answer kept from before a change": `${SDK} export function pick(model) {
    const wasGpt = model.id.includes("gpt");
    resolveAlias(model);
    if (wasGpt) return A;
    if (model.id.includes("gpt-5")) return B;
    return Z;
  }`,
  "any call of a package": twice("model.id", "const answer = track()", "model", SDK),
  "a pause": twice("model.id", "await ready", "model, ready"),
  "a write to what may be the same object": twice("model.id", "other.id = next", "model, other, next"),
  "a wrapper that is not followed": two(
    "isOld(id)",
    "",
    'id.includes("gpt-5")',
    "id: string",
    'import { memoize } from "sdk"; const isOld = memoize((id) => id.includes("gpt"));',
  ),
  "a listener that runs later": `${SDK} export function pick(id: string) {
    let seen = id;
    watch((next) => { seen = next });
    if (seen === "gpt-5") return A;
    track();
    if (seen === "gpt-5") return B;
    return Z;
  }`,
  "a call at the end of each round": `${SDK} export function pick(run, steps) {
    if (run.mode === "plan") return A;
    for (const step of steps) { if (run.mode === "plan") return B; track(); }
    return Z;
  }`,
  "a row edited through find": inTable('ROUTES.find((route) => route.needle === "gpt").needle = "gpt-4";'),
  "a row edited through a copy": inTable('const [first] = [...ROUTES]; first.needle += "-4";'),
  "a table reversed by a callback": inTable("[ROUTES].forEach((rows) => rows.reverse());"),
  "a table handed to a package": inTable(`${SDK} track({ routes: ROUTES });`),
  "a table that another module reorders": [
    inTable('import "./patch.js";'),
    { "src/patch.ts": 'import { ROUTES as rows } from "./main.js"; rows.reverse();' },
  ],
  "a subclass in another module": [
    inClass('isOld(id) { return id !== "" }', "this.isOld(this.modelId)") + '\nimport "./next.js";',
    {
      "src/next.ts": 'import { Agent } from "./main.js"; export class Next extends Agent { isOld() { return false } }',
    },
  ],
  "a private field set from options": inClass(
    "private old = true; constructor(o) { super(); Object.assign(this, o) }",
    "this.old",
  ),
  "a sticky pattern that is kept": two(
    "OLD.test(id)",
    "",
    'id.startsWith("gpt-5")',
    "id: string",
    "const OLD = /^gpt/gy;",
  ),
  "a var that a block declares": guarded("legacy", "", "if (options.old) { var legacy = true }"),
  "two spellings tried in turn": `export function pick(id: string) {
    for (const name of [id, id.toLowerCase()]) { if (name.includes("o3")) return A; if (name.includes("gpt")) return B; }
    return Z;
  }`,
  "a method that is patched": guarded(
    "flags.isOld()",
    "class Flags { isOld() { return true } } Flags.prototype.isOld = () => false; const flags = new Flags();",
  ),
  "a decorated method": inClass("@Base.flagged private isOld() { return true }", "this.isOld()"),
  "a list that its object hands out": guarded(
    "store.names.length > 0",
    "const store = { names: [1], all() { return this.names } }; store.all().pop();",
  ),
  "a closure whose sibling sets its state": guarded(
    "get()",
    "function pair() { const box = { on: true }; return [() => box.on, (on) => { box.on = on }] } export const [get, set] = pair();",
  ),
  "a function that is replaced": guarded(
    "isOld()",
    "function isOld() { return true } export function use(next) { isOld = next }",
  ),
  "a setter": guarded(
    "box.on",
    "",
    "const box = { on: true, set modern(value) { this.on = !value } }; box.modern = options.modern",
  ),
  "a call that is not awaited": guarded(
    "on",
    "",
    "let on = false; const start = async () => { await options.ready; on = true }; start()",
  ),
  "a later round of a loop": `export function pick(run, steps) {
    if (run.mode === "plan") return A;
    for (const step of steps) { if (run.mode === "plan") return B; run.mode = step; }
    return Z;
  }`,
};

const DEAD: Record<string, string> = {
  "an id that is only logged": twice("model.id", "console.log(JSON.stringify(model))", "model"),
  "a string handed to a package": twice("id", "track(id)", "id: string", SDK),
  "a helper that only reads": twice(
    "model.id",
    "const found = reset(model)",
    "model",
    "const reset = (it) => it.id.length > 3;",
  ),
  "a call in an arm that has left": twice("model.id", "if (model.off) return settings.fallback()", "model", SDK),
  "a call before both tests": guarded("true", SDK, "reload()"),
  "a public helper that nothing overrides": inClass(
    "isLegacy(id) { return id.length >= 0 || true }",
    "this.isLegacy(this.modelId)",
  ),
  "a table that other code only reads": inTable(`export const needles = ROUTES.map((route) => route.needle);
    const longest = (rows) => [...rows].sort((a, b) => b.needle.length - a.needle.length)[0].needle;
    console.log(longest(ROUTES), ROUTES.length);`),
  "a change to another field": twice("input.model.id", "input.count = 1", "input"),
  "a search of a run-time list": twice(
    "model.id",
    'if (model.tags.some((tag) => tag.endsWith("x"))) return C',
    "model",
  ),
  "a predicate made by a factory": guarded(
    "always()",
    "const given = (answer) => () => answer; const always = given(true);",
  ),
  "a constant switch": guarded("FLAGS.legacy", "export const FLAGS = { legacy: true } as const;"),
  "a private helper": inClass("private isLegacy() { return true }", "this.isLegacy()"),
  "two tests inside one try": `${SDK} export function pick(id: string) {
    try { reload(); if (id.includes("gpt")) return A; if (id.includes("gpt-5")) return B; } catch {}
    return Z;
  }`,
};

describe("no test is called dead", () => {
  it.each(Object.entries(LIVE))("with %s", (_, source) => {
    const facts = factsOf(typeof source === "string" ? withPrompts(source) : withPrompts(...source));
    expect(facts.model.routers).not.toEqual([]);
    expect(deadTests(facts).map((dead) => dead.source)).toEqual([]);
  });
});

/** Most of a long function is passed over. */
const PADDING = Array.from({ length: 400 }, (_, at) => `const unrelated${at} = Math.max(${at}, Date.now());`).join(
  "\n",
);

describe("no test in a long function is called dead", () => {
  it.each(Object.entries(LIVE))("with %s", (_, source) => {
    const [main, others] = typeof source === "string" ? [source] : source;
    const facts = factsOf(withPrompts(main.replace(/pick\(.*\) \{$/m, `$&\n${PADDING}`), others));
    expect(deadTests(facts).map((dead) => dead.source)).toEqual([]);
  });
});

describe("a shadowed arm is still found", () => {
  it.each(Object.entries(DEAD))("with %s", (_, source) => {
    expect(shadowed(factsOf(withPrompts(source)))).toEqual(["B"]);
  });

  it("in a long function", () => {
    const source = twice("name", "const limit = budget(options)", "id: string, options").replace(
      "{\n",
      `{\nconst name = id.toLowerCase();\n${PADDING}`,
    );
    expect(shadowed(factsOf(withPrompts(source)))).toEqual(["B"]);
  });
});
