import { describe, expect, it } from "vitest";
import rule from "../../rules/duplicate-section/rule.js";
import { copyGroups } from "../../src/facts/copies.js";
import { loaded, paragraph, randomKey } from "../support/made-up.js";
import { factsOf, findingsOf, testRule } from "../support/rules.js";

const HERE = " <<< duplicate-section";
const shared = paragraph(0);
const text = (...parts: (number | string)[]) =>
  parts.map((part) => (typeof part === "number" ? paragraph(part) : part)).join("\n\n");
const sample = (name: string) => `\`\`\`js\nsend("${name}", "${paragraph(9)}");\n\`\`\``;
const japanese = (verb: string) =>
  `ファイルを変更する前に必ず内容を読み、作業が終わったらテストを${verb}して結果を報告してください。`;

testRule(rule, {
  silent: {
    "unrelated prompts in the same vocabulary": { files: loaded({ "a.txt": text(1, 2), "b.txt": text(3, 4) }) },
    "a short shared sentence": {
      files: loaded({ "a.txt": text(1, paragraph(0, 12)), "b.txt": text(2, paragraph(0, 12)) }),
    },
    "a copy in a dead prompt": { files: { ...loaded({ "a.txt": shared }), "src/prompts/old.txt": shared } },
    "translations that leave a paragraph untranslated": {
      files: loaded({ "en/a.txt": text(1, shared), "pt-BR/a.txt": text(2, shared) }),
    },
    "a snapshot of a prompt": { files: loaded({ "a.txt": shared, "a.snapshot.txt": shared }) },
    "a generated copy": { files: loaded({ "a.txt": shared, "a.generated.txt": shared }) },
    "equal front matter": {
      files: loaded({ "a.md": text(`---\nabout: ${shared}\n---`, 1), "b.md": text(`---\nabout: ${shared}\n---`, 2) }),
    },
    "code samples that are only alike": {
      files: loaded({ "a.md": text(1, sample("a")), "b.md": text(2, sample("b")) }),
    },
    "one list item": {
      files: loaded({ "a.txt": `- ${paragraph(1)}\n- ${shared}`, "b.txt": `- ${paragraph(2)}\n- ${shared}` }),
    },
    "parallel cases in one prompt": { files: loaded({ "a.txt": text(`${shared} Left.`, 1, `${shared} Right.`) }) },
    "examples that repeat each other": {
      files: loaded({ "a.txt": text(1, `<example>\n${shared}\n</example>`, `<example>\n${shared}\n</example>`) }),
    },
  },
  reports: {
    "three copies, one of them wrapped": {
      files: loaded({
        "a.txt": text(1, `# Safety${HERE}\n${shared}`),
        "b.txt": text(2, `# Safety\n${shared}`),
        "c.txt": text(`# Safety\n${shared.replace(/((?:\S+ ){5}\S+) /g, "$1\n")}`, `# Other\n${paragraph(3)}`),
      }),
      message: /^"Safety" is identical in a.txt, b.txt and c.txt/,
    },
    "neighbouring paragraphs, once": {
      files: loaded({ "a.txt": text(1, 2, shared + HERE, 5, 6), "b.txt": text(shared, 5, 6, 3, 4) }),
    },
    "a paragraph inside a longer one": {
      files: loaded({ "a.txt": text(1, shared + HERE), "b.txt": `${paragraph(2)} ${shared} ${paragraph(3)}` }),
    },
    "a constant and a file": {
      files: {
        "src/main.ts": `import a from "./prompts/a.txt";\nconst SYSTEM_PROMPT = \`${paragraph(1)}\n\n${shared}${HERE}\n\`;\nexport const all = () => [a, SYSTEM_PROMPT];`,
        "src/prompts/a.txt": text(2, shared),
      },
    },
    "a paragraph pasted twice into one prompt": {
      files: loaded({ "a.txt": text(shared + HERE, 1, shared) }),
      message: /identical 2 times in a.txt/,
    },
    "text without spaces": { files: loaded({ "a.txt": japanese("実行") + HERE, "b.txt": japanese("起動") }) },
    "three equal files, once": {
      files: loaded({ "a.txt": text(shared + HERE, 1, 2), "b.txt": text(0, 1, 2), "c.txt": text(0, 1, 2) }),
      message: /^a.txt, b.txt and c.txt are identical/,
    },
  },
});

describe("the report", () => {
  const findings = (prompts: Record<string, string>) => findingsOf(rule, { files: loaded(prompts) });

  it("shows the words that differ", () => {
    const [finding] = findings({ "a.txt": `Always: ${shared}`, "b.txt": `Never: ${shared}` });
    expect(finding?.details).toEqual(['b.txt: "Always:" → "Never:"']);
    expect(finding?.related).toMatchObject([{ path: "src/prompts/b.txt", line: 1 }]);
  });

  it("lists what a contained prompt lacks, and keeps a section that a third prompt shares apart", () => {
    const found = findings({
      "a.txt": text(1, "Do not invent links.", 2, 3, 4, `# Links\n${shared}`),
      "b.txt": text(1, 2, 3, 4, `# Links\n${shared}`),
      "c.txt": text(5, 6, `# Links\n${shared}`),
    });
    expect(found.map(({ message }) => message)).toEqual([
      expect.stringMatching(/^9\d% of b.txt is also in a.txt/),
      expect.stringMatching(/^"Links" is identical in a.txt, b.txt and c.txt/),
    ]);
    expect(found[0]?.details).toEqual(['b.txt lacks "Do not invent links."']);
  });

  it("keeps its fingerprint through unrelated edits and renames", () => {
    const prints = (prompts: Record<string, string>) => findings(prompts).map(({ fingerprint }) => fingerprint);
    const before = prints({ "a.txt": text(1, 2, shared, 5), "b.txt": text(shared, 5, 3, 4) });
    expect(before).toHaveLength(1);
    expect(prints({ "z.txt": text(7, 1, shared, 8, 5), "b.txt": text(9, shared, 5, 3, 4) })).toEqual(before);
  });

  it("never holds a credential", () => {
    const key = randomKey(40);
    const prompts = { "a.txt": `token: ${key} ${shared}`, "b.txt": `token: none ${shared}` };
    const shown = JSON.stringify([findings(prompts), copyGroups(factsOf(loaded(prompts)))]);
    expect(shown).toContain("b.txt");
    expect(shown).not.toContain(key.slice(0, 6));
  });

  it("does not take a symbolic link for a copy", () => {
    const facts = factsOf(loaded({ "a.txt": shared, "b.txt": shared }));
    const linkTarget = (path: string) => (path.endsWith("b.txt") ? "src/prompts/a.txt" : undefined);
    expect(copyGroups(facts)).toHaveLength(1);
    expect(copyGroups({ ...facts, snapshot: { ...facts.snapshot, linkTarget } })).toEqual([]);
  });
});
