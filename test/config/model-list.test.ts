import fc from "fast-check";
import { expect, test } from "vitest";
import { builtInModelIds, parseModelList } from "../../src/config/model-list.js";
import { PromptwireError } from "../../src/model/errors.js";

const parse = (text: string) => parseModelList({ name: "ids", text });
const IDS = ["acme-1.5", "Acme 2/chat:70b", "@edge/acme+(v2)", "acme-large[1m]"];

const forms = {
  lines: (ids: string[]) => ids.join("\n"),
  "untidy lines": (ids: string[]) => `# [ours]\n\n${ids.map((id) => ` ${id}\t# new\n// old\n${id} \n`).join("\n")}`,
  "a JSON array": (ids: string[]) => JSON.stringify(ids),
  "JSON with comments": (ids: string[]) =>
    `// ours\n[${ids.map((id) => `${JSON.stringify(` ${id}`)}, /* a */`).join("\n")}]`,
  "an array of objects": (ids: string[]) => JSON.stringify(ids.map((id) => ({ id }))),
  "a /v1/models reply": (ids: string[]) => JSON.stringify({ object: "list", data: ids.map((id) => ({ id })) }, null, 2),
  "api.json": (ids: string[]) =>
    JSON.stringify(
      Object.fromEntries(ids.map((id, n) => [`p${n}`, { id: "p", models: { [id]: n % 2 ? { id } : {} } }])),
    ),
};

test.each(Object.entries(forms))("reads %s", (_, write) => {
  expect(parse(write(IDS))).toEqual(IDS);
  const ids = fc.uniqueArray(fc.stringMatching(/^[a-zA-Z][\w.:/@-]{0,20}\w$/), { minLength: 1 });
  fc.assert(
    fc.property(ids, (list) => void expect(parse(write(list))).toEqual(list)),
    { seed: 5 },
  );
});

test.each([
  ["", /ids holds no model ids/],
  ["# nothing yet\n\n", /holds no model ids/],
  ['{"data": []}', /holds no model ids/],
  ['{"error": {"message": "No key"}}', /unknown form/],
  ['["a", 1]', /entry 2 is not an id/],
  ['{"data": [{"name": "a"}]}', /entry 1 is not an id/],
  ['["a",\n "b"', /ids:2:5: invalid JSON/],
  ["[".repeat(100_000), /nested too deeply/],
  ["<!doctype html>", /ids:1: "<!doctype html>" is not a model id/],
  ["a\nb,128000", /ids:2:/],
  ["models:\n  - a", /ids:1:/],
  ["NAME    SIZE\na    4 GB", /ids:1:/],
  ["Not Found", /ids:1:/],
])("refuses bad list %# and names the accepted forms", (text, cause) => {
  expect(() => parse(text)).toThrow(cause);
  expect(() => parse(text)).toThrow(/one id a line.*JSON array.*\/v1\/models.*api\.json/);
});

test("any text gives tidy ids or a message", () => {
  const damaged = fc
    .tuple(fc.constantFrom(...Object.values(forms)), fc.nat(150), fc.nat(5), fc.string({ maxLength: 3 }))
    .map(([write, at, cut, noise]) => write(IDS).slice(0, at) + noise + write(IDS).slice(at + cut));
  fc.assert(
    fc.property(fc.oneof(damaged, fc.json(), fc.string({ unit: "binary" })), (text) => {
      try {
        const ids = parse(text);
        return ids.length > 0 && ids.every((id) => id !== "" && id === id.trim());
      } catch (error) {
        return error instanceof PromptwireError;
      }
    }),
    { seed: 6, numRuns: 2000 },
  );
});

test("the built-in list is large, and is itself a sound list", () => {
  const ids = builtInModelIds();
  expect(ids.length).toBeGreaterThan(2500);
  expect(ids).toContain("gpt-4o");
  expect(parse(ids.join("\n"))).toEqual(ids);
});
