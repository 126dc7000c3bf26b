import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ts } from "../../src/frontend/compiler.js";
import { evaluateRoot } from "../../src/frontend/evaluator/evaluate-root.js";
import { stringOf } from "../../src/frontend/evaluator/values/text.js";
import type { Workspace } from "../../src/frontend/evaluator/workspace.js";
import { prose } from "../support/rules.js";
import { execute, explainer } from "./support.js";

const FILES: Record<string, string> = { "t.txt": "  Use {{tool}} first,\nand cost $5. " };

/** What the evaluator says that `build()` gives, if it knows all of it. */
function evaluated(source: string) {
  const file = ts.createSourceFile("src/main.ts", source, ts.ScriptTarget.Latest, true);
  const workspace: Workspace = {
    parse: () => undefined,
    resolve: (_, specifier) => (specifier.startsWith("../") ? specifier.slice(3) : undefined),
    promptText: (path) => FILES[path],
    holdsPrompts: () => true,
    holdsFillers: () => true,
    mayExport: () => true,
  } as Partial<Workspace> as Workspace;
  const root = file.statements.findLast(ts.isFunctionDeclaration)!;
  return stringOf(evaluateRoot(workspace, root, { follow: "all", carriers: new Set() }).result);
}

const one = (...sources: string[]) => fc.constantFrom(...sources);
const call = (...parts: (string | fc.Arbitrary<unknown>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const word = one('""', '" "', '"a"', '"Use"', '" first"', '"{{tool}}"', '"st,"', '"\\n"');
const index = one("0", "1", "2", "-1", "-2", "7");
const pattern = one(
  "/$/",
  "/^/",
  "/^ */g",
  "/$/gm",
  "/(?<=U)s/",
  "/(s)(e)?/g",
  "/ /y",
  "/(?<x>[a-z]),/",
  "/\\b/g",
  "/e.+f/s",
  "/x*/g",
);
const replacement = one(
  '"$&$&"',
  '"$$"',
  '"[$1|$2|$3]"',
  '"$`"',
  `"$'"`,
  '"$<x>"',
  '"$10$0"',
  "(found) => found + found",
);

const { string } = fc.letrec<{ string: string; list: string }>((tie) => ({
  string: fc.oneof(
    { maxDepth: 4, depthIdentifier: "value" },
    fc.oneof(word, one("T")),
    call("`${", tie("string"), "} ${", tie("string"), "}`"),
    call("(", tie("string"), " + ", fc.oneof(tie("string"), tie("list"), index), ")"),
    call(tie("string"), ".replace(", fc.oneof(word, pattern), ", ", fc.oneof(word, replacement), ")"),
    call(tie("string"), ".replaceAll(", word, ", ", fc.oneof(word, replacement), ")"),
    call(tie("string"), ".", one("trim", "trimStart", "trimEnd", "toUpperCase"), "()"),
    call(tie("string"), ".", one("slice", "substring"), "(", index, ", ", index, ")"),
    call(tie("string"), ".", one("padStart", "padEnd"), "(9, ", word, ")"),
    call(tie("string"), ".concat(", fc.oneof(tie("list"), index), ")"),
    call(tie("list"), ".join(", fc.oneof(word, one("", "undefined")), ")"),
    call("(", tie("list"), ".includes(", word, ", ", index, ') ? "yes" : "no")'),
  ),
  list: fc.oneof(
    { maxDepth: 4, depthIdentifier: "value" },
    call("[", word, ", ", one("null", "undefined", "false", "0", '"b"'), ", ", word, "]"),
    call("[", tie("string"), ", ", tie("list"), "]"),
    call(tie("string"), ".split(", word, ")"),
    call(tie("list"), ".flat(", one("", "0", "2", "Infinity"), ")"),
    call(tie("list"), ".", one("filter(Boolean)", "toReversed()", "toSorted()", "flatMap((it) => [it, [it]])")),
    call(tie("list"), ".slice(", index, ")"),
    call(tie("list"), ".concat(", fc.oneof(tie("list"), word), ")"),
  ),
}));

describe("strings, lists and regular expressions", () => {
  it("give what real execution gives, wherever the result is said to be known", () => {
    const sources = fc.sample(string, { seed: 11, numRuns: 1000 });
    const wrong: unknown[] = [];
    const known = sources.filter((expression) => {
      const source = `import T from "../t.txt";\nexport function build() { return ${expression}; }`;
      const said = evaluated(source);
      const real: unknown = new Function("T", `return ${expression};`)(FILES["t.txt"]);
      if (said !== undefined && said !== real) wrong.push({ expression, said, real });
      return said !== undefined;
    });
    expect(wrong.slice(0, 8)).toEqual([]);
    expect(known.length / sources.length).toBeGreaterThan(0.85);
  });

  it("do not take a shared pattern with the g flag to match twice", () => {
    const source = `const GPT = /gpt/g;\nexport function build() { return [GPT.test("gpt"), GPT.test("gpt")].join(); }`;
    expect(execute<{ build(): string }>({ "src/main.ts": source }).build()).toBe("true,false");
    expect(evaluated(source)).toBeUndefined();
    expect(evaluated(`export function build() { return /gpt/g.test("gpt") ? "yes" : "no"; }`)).toBe("yes");
  });

  it("follow Lodash's list functions", () => {
    const source = `import _ from "lodash";\nimport uniq from "lodash/uniq";
      export function build() { return uniq(_.compact(_.flattenDeep(["a", [false, ["b", "a"]]]))).join(" "); }`;
    expect(evaluated(source)).toBe("a b");
  });
});

describe("paths", () => {
  it.each([
    'new URL("task%20one.md", new URL("./prompts/", import.meta.url))',
    'new URL("prompts/task one.md", new URL(".", import.meta.url))',
    'new URL("./prompts", import.meta.url).pathname + "/task one.md"',
    'path.resolve("elsewhere", import.meta.dirname, "prompts", path.basename("x/task one.md"))',
  ])("reads %s", (place) => {
    const explain = explainer({
      "src/main.ts": `import fs from "node:fs";\nimport path from "node:path";
        export const build = () => fs.readFileSync(${place}, "utf8");`,
      "src/prompts/task one.md": prose("task"),
    });
    expect(explain("build").segments).toMatchObject([{ text: prose("task"), presence: "present" }]);
  });
});
