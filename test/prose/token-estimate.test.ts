import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { estimateTokens } from "../../src/prose/token-estimate.js";

const filesIn = (folder: string, name: RegExp) =>
  readdirSync(join(packageRoot, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => name.test(path))
    .map((path) => join(folder, path));

test.each([...filesIn("fixtures/example", /\.txt$/), ...filesIn("rules", /README\.md$/)])(
  "is within 15% of o200k_base on %s",
  (path) => {
    const text = readFileSync(join(packageRoot, path), "utf8");
    const exact = countTokens(text);
    expect(Math.abs(estimateTokens(text) - exact)).toBeLessThanOrEqual(Math.max(2, exact * 0.15));
  },
);

test("gives none for no text", () => {
  expect(estimateTokens("")).toBe(0);
});
