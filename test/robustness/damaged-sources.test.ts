import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it, vi } from "vitest";
import * as builders from "../../src/frontend/flow/builders/builders.js";
import * as inert from "../../src/frontend/flow/checks/inert.js";
import { workingTreeSnapshot } from "../../src/snapshot/open.js";
import { EXAMPLE } from "../cli/support.js";
import { damaged, damages } from "../support/damage.js";
import { faultsIn } from "../support/exercise.js";
import { factsOf, prose } from "../support/rules.js";

const files: Record<string, string> = {
  ...Object.fromEntries(
    workingTreeSnapshot(EXAMPLE).paths.map((path) => [path, readFileSync(join(EXAMPLE, path), "utf8")]),
  ),
  "src/index.tsx": `const BASE = "${prose("base")} {{name}}";
const TABLE = [{ test: /gpt-[45]/i, text: BASE }, { test: /claude/, text: "${prose("other")}" }];
export class Panel extends PromptElement {
  render() {
    const row = TABLE.find(({ test }) => test.test(this.props.modelId.split("/").at(-1) ?? ""));
    return <SystemMessage>Answer the user in a few short words.<br />{row && row.text}</SystemMessage>;
  }
}
export async function* buildPrompt({ tools = [], ...rest }, mode) {
  const lines = [BASE.replace("{{name}}", () => rest.name), ...tools.map((tool) => \`- \${tool}\`)];
  switch (mode) {
    case "plan": lines.push("Never edit a file."); break;
    default: for (const [key, value] of Object.entries(rest)) if (value) lines.unshift(key);
  }
  try { yield lines.filter(Boolean).join("\\n"); } catch { return BASE.slice(0, 20); }
}`,
};
const settings = { modelIds: ["gpt-5", "claude-opus-4", "Gemini-3", "solar-pro3"] };

it("no damage to a source makes the analyser, a rule or an explanation fail", () => {
  const paths = fc.constantFrom(...Object.keys(files).filter((path) => /\.tsx?$/.test(path)), "src/index.tsx");
  fc.assert(
    fc.property(paths, damages, (path, steps) => {
      expect(faultsIn(factsOf({ ...files, [path]: steps.reduce(damaged, files[path]!) }, settings))).toEqual([]);
    }),
    { seed: 7, numRuns: 60 },
  );
});

it.each([
  ["one function", () => vi.spyOn(builders, "builderOf")],
  ["one file", () => vi.spyOn(inert, "inertInterpolationsOf")],
])("an exception in %s becomes a gap, and the rest is still analysed", (_, spyOn) => {
  const spy = spyOn().mockImplementationOnce(() => {
    throw new TypeError("unforeseen");
  });
  const { gaps, routers } = factsOf(files, settings).model;
  spy.mockRestore();
  expect(gaps).toMatchObject([{ reason: expect.stringMatching(/promptwire failed on it.*unforeseen/) }]);
  expect(routers).not.toEqual([]);
});
