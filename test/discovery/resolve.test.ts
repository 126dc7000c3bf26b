import { describe, expect, it } from "vitest";
import { codebaseOf } from "../support/discovery.js";

const json = JSON.stringify;

describe("resolving a specifier", () => {
  const codebase = codebaseOf({
    "package.json": json({ imports: { "#text/*": "./app/src/text/*" }, dependencies: { lodash: "4" } }),
    "base.json": '{ "compilerOptions": { /* shared */ "paths": { "@/*": ["./nowhere/*", "./app/src/*"], }, } }',
    "tsconfig.json": json({ extends: "./base" }),
    "app/src/a.ts": "",
    "app/src/map.ts": "",
    "app/src/view/index.tsx": "",
    "app/src/text/a b.md": "",
    "site/tsconfig.json": json({ extends: "./tsconfig.json", compilerOptions: { baseUrl: "code" } }),
    "site/code/util/b.ts": "",
    "kit/package.json": json({
      name: "@x/kit",
      exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" }, "./p/*": "./prompts/*.txt" },
    }),
    "kit/src/index.ts": "",
    "kit/dist/index.js": "",
    "kit/prompts/one.txt": "",
  });

  it.each([
    ["app/src/z.ts", "./a", "app/src/a.ts"],
    ["app/src/z.ts", "./a.js", "app/src/a.ts"],
    ["app/src/z.ts", "./view", "app/src/view/index.tsx"],
    ["app/src/view/z.ts", ".", "app/src/view/index.tsx"],
    ["app/src/z.ts", "./text/a b.md?raw", "app/src/text/a b.md"],
    ["app/src/z.ts", "raw-loader!./text/a%20b.md", "app/src/text/a b.md"],
    ["app/src/z.ts", "@/a", "app/src/a.ts"],
    ["app/src/z.ts", "#text/a b.md", "app/src/text/a b.md"],
    ["site/code/z.ts", "util/b", "site/code/util/b.ts"],
    ["app/src/z.ts", "@x/kit", "kit/src/index.ts"],
    ["app/src/z.ts", "@x/kit/p/one", "kit/prompts/one.txt"],
    ["app/src/z.ts", "../../../a", undefined],
    ["app/src/z.ts", "lodash/map", undefined],
    ["app/src/z.ts", "constructor", undefined],
  ])("from %s, %s is %s", (from, specifier, file) => expect(codebase.resolve(from, specifier)).toBe(file));

  it("guesses at an unknown alias, but not at a declared package", () => {
    expect(codebase.targetsOf("app/src/z.ts", "~lib/map")).toEqual(["app/src/map.ts"]);
    expect(codebase.targetsOf("app/src/z.ts", "lodash/map")).toEqual([]);
  });

  it("leaves out build output that has sources beside it", () => {
    expect(codebase.productionSources).not.toContain("kit/dist/index.js");
    expect(codebaseOf({ "dist/index.js": "" }).productionSources).toEqual(["dist/index.js"]);
  });
});

describe("the importers of a declaration", () => {
  it("are found through renames, barrels and namespaces", () => {
    const codebase = codebaseOf({
      "src/text.ts": 'export const A = 1; export const B = 2; export * as Text from "./text";',
      "src/barrel.ts": 'export * from "./text"; export { A as Renamed } from "./text";',
      "src/one.ts": 'import { Renamed as mine } from "./barrel";',
      "src/two.ts": 'import { Text } from "./barrel";',
      "src/three.ts": 'import { B, type A } from "./text";',
    });
    expect(codebase.importersOf("src/text.ts", "A")).toEqual(
      [
        { path: "src/two.ts", local: "Text.A" },
        { path: "src/one.ts", local: "mine" },
      ].sort((a, b) => a.path.localeCompare(b.path)),
    );
  });

  it("end at a cycle of re-exports", () => {
    const codebase = codebaseOf({
      "src/a.ts": 'export const A = 1; export * as B from "./b";',
      "src/b.ts": 'export * as Again from "./a";',
    });
    expect(codebase.importersOf("src/a.ts", "A")).toEqual([]);
  });
});

describe("the configuration that owns a file", () => {
  const aliasTo = (target: string, include: string[]) =>
    json({ include, compilerOptions: { paths: { "@text": [target] } } });
  const codebase = codebaseOf({
    "tsconfig.json": json({ files: [], references: [{ path: "./config/tsconfig.web.json" }] }),
    "config/tsconfig.web.json": aliasTo("../web/text.ts", ["../web"]),
    "tsconfig.a.json": aliasTo("./jobs/text.ts", ["jobs/**/*.ts"]),
    "web/text.ts": "",
    "jobs/text.ts": "",
  });

  it.each(["web", "jobs"])("decides the aliases of %s", (folder) =>
    expect(codebase.resolve(`${folder}/deep/z.ts`, "@text")).toBe(`${folder}/text.ts`),
  );
});

describe("the imports that a scan sees", () => {
  it.each([
    ['run(); // import "./a"', []],
    ['run(); /* require("./a") */', []],
    ['/*\nimport "./a";\n*/', []],
    ['const url = "see // it"; import("./a");', ["./a"]],
    ['const rules = `\n/*\n`;\nimport("./a");\n/** End. */', ["./a"]],
  ])("in %j are %j", (code, specifiers) =>
    expect(codebaseOf({ "src/main.ts": code }).scanOf("src/main.ts").specifiers).toEqual(specifiers),
  );

  it("leave out a page's code samples", () => {
    const page = 'import { A } from "./a";\n\nTake it from "./b".\n\n```ts\nimport "./c";\n```\n';
    expect(codebaseOf({ "page.mdx": page }).scanOf("page.mdx").specifiers).toEqual(["./a"]);
  });
});
