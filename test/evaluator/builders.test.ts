import fc from "fast-check";
import { expect, it } from "vitest";
import { execute, explainer } from "./support.js";

const VALUES: Record<string, unknown[]> = {
  "p.a": [true, false, undefined],
  "p.b": [true, false],
  "p.mode": ["plan", "ask", undefined],
  "p.note": ["hello", "", " ", undefined, null],
  "p.depth": [0, 1, 3],
  "p.tools": [[], ["read"], ["read", "edit"]],
  "p.extra": [undefined, [], ["x"]],
};
const CONDITIONS = [
  ...["p.a", "!p.b", "p.a && p.b", 'p.a || p.mode === "ask"', 'p.mode !== "plan"', '(p.mode ?? "plan") === "plan"'],
  ...["p.note", "p.note?.trim()", "p.note != null", "p.depth > 1", "p.depth", "p.tools.length > 0", "p.a !== false"],
  ...[
    'p.tools.includes("edit")',
    'p.tools.some((tool) => tool === "read")',
    "p.extra?.length === 0",
    "p.extra?.length",
  ],
  ...["(p.extra ?? []).length", "isDeep(p)", "parts.length > 0", "parts.length === 1", "text", "p.note ?? p.a"],
];

/** Statements that add to `parts` or to `text`. `$c` is a condition, `$t` new words, and `$s` another statement. */
const STATEMENTS = [
  "parts.push($t);",
  "if ($c) parts.push($t, $t);",
  "if ($c) text += $t; else text += $t;",
  "if ($c) { $s } else if ($c) { $s }",
  "if ($c) text = $t + text;",
  "if ($c) text = $t;",
  "text += `${$t} ${$c ? $t : ''}`;",
  "($c) && parts.unshift($t);",
  "parts.push(...($c ? [$t, $t] : []));",
  "parts.push([$t, ($c) && $t, $c ? $t : undefined].filter(Boolean).join(' '));",
  "parts.push(...[$t, $t].map((line) => `- ${line}`));",
  "parts.push(...[{ on: $c, body: $t }, { on: $c, body: $t }].filter(({ on }) => on).map(({ body }) => body));",
  "parts.push(...[[2, $t], [1, $t]].sort((x, y) => x[0] - y[0]).slice(0, 1).map((row) => row[1]));",
  "parts = parts.concat($c ? [$t] : [], $t);",
  "if ($c) parts = [...parts, $t];",
  "if ($c) parts = [$t];",
  "if ($c) parts.pop();",
  "if ($c) parts.length = 0;",
  "add($c, $t);",
  "parts.push(...section($t, $c ? [$t] : []));",
  "text += await later($c, $t);",
  "text += withDefault(p.note, $t);",
  "text += p.note ?? $t;",
  "text += p.note || $t;",
  "parts.push(...lines(p, $t, $t));",
  "for (const line of lines(p, $t, $t)) text += line;",
  "for (const tool of p.tools) { $s }",
  'for (const tool of p.tools) { if (tool === "edit") { text += $t; break; } parts.push($t); }',
  "for (const tool of p.extra ?? []) add(true, $t);",
  "for (let i = 0; i < p.depth; i++) text += i > 0 ? $t : $t;",
  "p.tools.forEach((tool, at) => { if (at > 0) text += $t; });",
  "parts.push(p.tools.map((tool) => $t + tool).join('\\n'));",
  "text += p.tools.reduce((sum, tool) => sum + $t, $t);",
  "try { text += $t; check($c); text += $t; } catch { $s }",
  "try { if ($c) throw new Error(); parts.push($t); } catch { parts.push($t); } finally { text += $t; }",
  "try { text += $t + risky(p.depth); } catch { text += $t; }",
  'switch (p.mode) { case "plan": text += $t; case "ask": text += $t; break; default: $s }',
  "text += ({ plan: $t, ask: $t })[p.mode] ?? $t;",
  "if ($c) return text + $t;",
];

const HELPERS = `
export const section = (title, body) => (body.length === 0 ? [] : [title, ...body]);
export const isDeep = ({ depth, b }) => depth >= 3 || b;
export const withDefault = (given, fallback) => { const { note = fallback } = { note: given }; return note ?? ""; };
export async function later(wanted, words) { if (!wanted) return ""; return words; }
export function* lines(p, first, second) { yield first; if (p.b) return; yield second; }
export function check(fails) { if (fails) throw new Error("no"); }`;
const SDK = {
  risky(depth: number) {
    if (depth === 1) throw new Error("no");
    return "";
  },
};

/** A builder made by a stream of random picks. Each piece of its text has a mark of its own. */
function builderFrom(count: number, picks: Iterator<number>) {
  const pick = <Item>(items: Item[]) => items[(picks.next().value as number) % items.length]!;
  let marks = 0;
  const expand = (template: string, depth: number): string =>
    template.replace(/\$[cts]/g, (hole) => {
      if (hole === "$c") return `(${pick(CONDITIONS)})`;
      if (hole === "$t") return `"You must follow rule #${(marks += 1)}# at all times."`;
      return expand(depth < 2 ? pick(STATEMENTS) : STATEMENTS[0]!, depth + 1);
    });
  return `import { risky } from "sdk";
import { check, isDeep, later, lines, section, withDefault } from "./helpers.js";
export async function build(p) {
  let parts = [], text = "";
  const add = (wanted, line) => { if (wanted) parts.push(line); };
  ${expand("$s\n".repeat(count), 0)}
  return [...parts, text].join("\\n");
}`;
}

const marksIn = (text: string): string[] => text.match(/#\d+#/g) ?? [];
const builder = fc
  .tuple(fc.integer({ min: 2, max: 5 }), fc.infiniteStream(fc.noBias(fc.nat(10_000))))
  .map(([count, picks]) => builderFrom(count, picks));
const inputs = fc.record(
  Object.fromEntries(Object.entries(VALUES).map(([name, all]) => [name, fc.constantFrom(...all)])),
);

it("finds every present segment in the real text, and no absent one", async () => {
  const counts = { present: 0, absent: 0, conditional: 0 };
  const check = async (main: string, runs: Record<string, unknown>[], some: string[]) => {
    const files = { "src/main.ts": main, "src/helpers.ts": HELPERS };
    const { build } = execute<{ build(p: unknown): Promise<string> }>(files, { sdk: SDK });
    const explain = explainer(files);
    const open = explain("build");
    for (const run of runs) {
      const p = Object.fromEntries(Object.entries(run).map(([name, value]) => [name.slice(2), value]));
      const real = marksIn(await build(structuredClone(p)));
      const read = Object.keys(run).filter((name) => open.inputs.includes(name));
      for (const names of [[], read.filter((name) => some.includes(name)), read]) {
        const set = Object.fromEntries(names.map((name) => [name, run[name]]));
        const { segments } = names.length > 0 ? explain("build", set) : open;
        const marked = (...kinds: string[]) =>
          segments.filter(({ presence }) => kinds.includes(presence)).flatMap(({ text }) => marksIn(text));
        const context = `${main.slice(main.indexOf("line); };")).replace(/You must follow rule | at all times./g, "")} ${JSON.stringify(p)} with ${names.join() || "nothing"} set`;
        const possible = marked("present", "conditional");
        expect(
          marked("present").filter((mark) => !real.includes(mark)),
          `present for ${context}`,
        ).toEqual([]);
        expect(
          real.filter((mark) => !possible.includes(mark)),
          `absent for ${context}`,
        ).toEqual([]);
        if (names === read) for (const { presence } of segments) counts[presence] += 1;
      }
    }
  };
  const property = fc.asyncProperty(
    builder,
    fc.array(inputs, { minLength: 3, maxLength: 3 }),
    fc.subarray(Object.keys(VALUES)),
    check,
  );
  await fc.assert(property, {
    seed: 1,
    numRuns: 100,
    endOnFailure: true,
    includeErrorInReport: true,
  });
  // With every input set, only a call that is not followed leaves doubt.
  expect(counts.conditional).toBeLessThan((counts.present + counts.absent) / 10);
});
