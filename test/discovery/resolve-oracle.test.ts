import fc from "fast-check";
import { expect, it } from "vitest";
import { ts } from "../../src/frontend/compiler.js";
import { codebaseOf } from "../support/discovery.js";

type Files = Record<string, string>;

const ROOT = "/repo/";
const json = JSON.stringify;

/** What the compiler makes of a specifier, with the workspace's packages linked as a package manager would. */
function resolvedByCompiler(files: Files, from: string, specifier: string): string | undefined {
  const realpath = (path: string) => path.replace(/node_modules\/(?:@acme\/kit|words)(?=\/|$)/, "kit");
  const readFile = (path: string) => files[realpath(path).slice(ROOT.length)];
  const host = { readFile, realpath, fileExists: (path: string) => readFile(path) !== undefined };
  const { options } = ts.parseJsonConfigFileContent(
    JSON.parse(files["tsconfig.json"]!),
    { ...host, useCaseSensitiveFileNames: true, readDirectory: () => [] },
    ROOT,
    { module: ts.ModuleKind.ESNext, moduleResolution: ts.ModuleResolutionKind.Bundler, allowJs: true },
    `${ROOT}tsconfig.json`,
  );
  return ts
    .resolveModuleName(specifier, ROOT + from, options, host)
    .resolvedModule?.resolvedFileName.slice(ROOT.length);
}

const FOLDERS = ["src", "src/deep", "shared", "config/src", "kit/src"];
const STEMS = ["a", "a/index", "b", "deep/a"];
/** One kind of extension to a place, beside those that only an explicit one reaches. */
const ENDINGS = [
  [".ts"],
  [".tsx"],
  [".js"],
  [".ts", ".js"],
  [".ts", ".mts"],
  [".mts", ".mjs", ".ts"],
  [".cts", ".ts"],
  [".ios.ts", ".ts"],
  [],
];

const settings = fc.record(
  {
    baseUrl: fc.constantFrom(".", "src", "${configDir}/shared"),
    paths: fc.constantFrom(
      { "@/*": ["./src/*"] },
      { "@/*": ["./nowhere/*", "${configDir}/shared/*"] },
      { "@/*": ["./src/*"], "@/deep/*": ["${configDir}/shared/*"], "@/b": ["${configDir}/src/a"] },
    ),
    rootDirs: fc.constant(["${configDir}/src", "${configDir}/shared"]),
    customConditions: fc.constant(["edge"]),
  },
  { requiredKeys: [] },
);
const table = fc.constantFrom<Record<string, unknown>>(
  { "*": "./src/*.js" },
  { "*": "./src/*.js", "deep/*": "./src/*.js", b: "./src/a.js" },
  { "*": { test: "./src/b.js", default: "./src/*.js" } },
  { "*": { require: "./src/b.js", edge: "./src/deep/a.js", import: { default: "./src/*.js" } } },
);
const specifier = fc
  .tuple(
    fc.constantFrom("./", "../shared/", "@/", "", "#t/", "@acme/kit/", "words/"),
    fc.constantFrom("a", "b", "deep/a"),
    fc.constantFrom("", "", ".js", ".mjs", ".cjs"),
  )
  .map((parts) => parts.join(""));
const endings = fc.array(fc.constantFrom(...ENDINGS), { minLength: 20, maxLength: 20 });

const keyed = (prefix: string, entries: object) =>
  Object.fromEntries(Object.entries(entries).map(([key, value]) => [prefix + key, value]));

it("finds the file that the compiler finds", () => {
  let compared = 0;
  const property = fc.property(
    fc.record({ base: settings, own: settings, table, endings, specifiers: fc.array(specifier, { minLength: 12 }) }),
    (made) => {
      const places = FOLDERS.flatMap((folder) => STEMS.map((stem) => `${folder}/${stem}`));
      const paths = places.flatMap((place, at) => made.endings[at]!.map((ending) => place + ending));
      const files: Files = {
        // In a package the compiler passes over plain JavaScript in search of types, which a run does not.
        ...Object.fromEntries(paths.map((path) => [path.replace(/^(kit.*)\.js$/, "$1.ts"), ""])),
        "package.json": json({ imports: keyed("#t/", made.table), dependencies: { words: "workspace:@acme/kit@*" } }),
        "kit/package.json": json({ name: "@acme/kit", exports: keyed("./", made.table) }),
        "config/base.json": json({ compilerOptions: made.base }),
        "tsconfig.json": json({ extends: "./config/base.json", compilerOptions: made.own }),
      };
      const codebase = codebaseOf(files);
      for (const written of made.specifiers) {
        const expected = resolvedByCompiler(files, "src/main.ts", written);
        if (expected === undefined) continue;
        compared++;
        expect([written, codebase.resolve("src/main.ts", written)]).toEqual([written, expected]);
      }
    },
  );
  fc.assert(property, { seed: 11, numRuns: 100 });
  expect(compared).toBeGreaterThan(300);
});

it.each(["./a", "./a.js", "./view", "./b"])("applies moduleSuffixes to %s as the compiler does", (written) => {
  const files = {
    ...Object.fromEntries(
      ["a.ts", "a.ios.ts", "b.ts", "view/index.ts", "view/index.native.ts"].map((it) => [`src/${it}`, ""]),
    ),
    "tsconfig.json": json({ compilerOptions: { moduleSuffixes: [".ios", ".native", ""] } }),
  };
  const expected = resolvedByCompiler(files, "src/main.ts", written);
  expect(expected).toBeDefined();
  expect(codebaseOf(files).resolve("src/main.ts", written)).toBe(expected);
});
