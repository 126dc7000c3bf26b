import { expect, it } from "vitest";
import rule from "../../rules/drifted-duplicate/rule.js";
import { loaded, paragraph } from "../support/made-up.js";
import { findingsOf, testRule } from "../support/rules.js";

const HERE = " <<< drifted-duplicate";
const shared = `${paragraph(0)} Retry three times.`;
const edited = shared.replace("three", "two");
const [one, two, three] = [paragraph(1), paragraph(2), paragraph(3)];
const equal = { "a.txt": `${one}\n\n${shared}`, "b.txt": `${two}\n\n${shared}` };
const section = (...items: string[]) => `# Rules\n${items.map((item) => `- ${item}`).join("\n")}`;

function change(after: Record<string, string>, before: Record<string, string> = equal) {
  return { files: loaded({ ...before, ...after }), before: loaded(before) };
}

testRule(rule, {
  silent: {
    "no base": { files: loaded({ "a.txt": edited, "b.txt": shared }) },
    "every copy edited": change({ "a.txt": `${one}\n\n${edited}`, "b.txt": `${two}\n\n${edited}` }),
    "copies that differed already": change({ "a.txt": `${edited} Then stop.` }, { "a.txt": edited, "b.txt": shared }),
    "an edit elsewhere in the prompt": change({ "a.txt": `${three}\n\n${shared}` }),
    "a copy wrapped anew": change({ "a.txt": `${one}\n\n${shared.replace(/((?:\S+ ){5}\S+) /g, "$1\n  ")}` }),
    "a copy moved": change({ "a.txt": `${shared}\n\n${one}` }),
    "a copy deleted": change({ "a.txt": one }),
    "a copy moved to a shared file": change({ "a.txt": one, "common.txt": shared }),
    "a new paragraph beside a copy": change({ "a.txt": `${one}\n\n${shared}\n\nBe brief.` }),
    "a list renumbered": change(
      { "a.txt": `1. ${one}\n2. ${shared}` },
      { "a.txt": `1. ${shared}`, "b.txt": `1. ${shared}` },
    ),
    "a heading put between two paragraphs": change(
      { "a.txt": `# Rules\n${one}\n\n# More\n${shared}` },
      { "a.txt": `# Rules\n${one}\n\n${shared}`, "b.txt": `# Rules\n${one}\n\n${shared}` },
    ),
    "the other copy is no longer live": {
      files: { ...loaded({ "a.txt": `${one}\n\n${edited}` }), "src/prompts/b.txt": equal["b.txt"] },
      before: loaded(equal),
    },
  },
  reports: {
    "a copy that loses most of its words": change(
      { "a.txt": `${one}\n\nNever run a command that deletes files without asking first.${HERE}` },
      Object.fromEntries(
        [
          ["a.txt", one],
          ["b.txt", two],
        ].map(([name, own]) => [
          name,
          `${own}\n\nNever run a command that deletes files without asking first. ${three}`,
        ]),
      ),
    ),
    "one word changed": {
      ...change({ "a.txt": `${one}\n\n${edited}${HERE}` }),
      message: /was edited in a.txt but not in b.txt/,
    },
    "a sentence appended": change({ "b.txt": `${two}\n\n${shared} Then stop.${HERE}` }),
    "the edited line of a wrapped paragraph": change({
      "a.txt": `${one}\n\n${paragraph(0).slice(0, -1)}\nnow. Retry two times.`.replace("\nnow.", `${HERE}\nnow.`),
    }),
    "an item added to an equal section": {
      ...change(
        { "a.txt": section(one, three + HERE, two) },
        { "a.txt": section(one, two), "b.txt": section(one, two) },
      ),
      message: /^"Rules" was edited/,
    },
    "an edit in an equal section, once": change(
      { "a.txt": section(one, edited + HERE) },
      { "a.txt": section(one, shared), "b.txt": section(one, shared) },
    ),
    "both files renamed": {
      files: loaded({ "x.txt": `${one}\n\n${edited}${HERE}`, "y.txt": equal["b.txt"] }),
      before: { ...loaded(equal), "src/prompts/x.txt": null, "src/prompts/y.txt": null },
      message: /edited in x.txt but not in y.txt/,
    },
  },
});

it("shows the edit, and points at the copies that it missed", () => {
  const before = { ...equal, "c.txt": shared };
  const findings = findingsOf(rule, change({ "a.txt": `${one}\n\n${edited}`, "c.txt": edited }, before));
  expect(findings).toMatchObject([
    {
      column: edited.indexOf("two times") + 1,
      details: ['"three" → "two"'],
      related: [{ path: "src/prompts/b.txt", line: 3 }, { path: "src/prompts/c.txt" }],
    },
  ]);
});
