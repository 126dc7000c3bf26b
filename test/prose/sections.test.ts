import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { clusterTexts } from "../../src/prose/clusters.js";
import { findSlots } from "../../src/prose/placeholders.js";
import { findSecrets } from "../../src/prose/secrets.js";
import { splitSections } from "../../src/prose/sections.js";
import { resemblance, shinglesOf } from "../../src/prose/shingles.js";
import { paragraph } from "../support/made-up.js";

const outline = (text: string) =>
  splitSections(text).map(({ title, passages }) => [
    title,
    ...passages.map(({ start, end }) => text.slice(start, end)),
  ]);
const [one, two] = [paragraph(1), paragraph(2)];

describe("splitSections", () => {
  it("splits at headings and tags, and skips front matter", () => {
    expect(outline(`---\nname: x\n---\nIntro\n## Tone\n${one}\n<rules kind="a">\n${two}\n</rules>\nBye`)).toEqual([
      [undefined, "Intro"],
      ["Tone", one],
      ["<rules>", two],
      [undefined, "Bye"],
    ]);
  });

  it("sees no heading or paragraph break inside a fence", () => {
    const block = `\`\`\`sh\n# comment\n\n${one}\n\`\`\``;
    expect(outline(`${two}\n${block}`)).toEqual([[undefined, two, block]]);
  });

  it("keeps a wrapped paragraph whole, parts long lines and joins short ones", () => {
    const wrapped = one.replace(/((?:\S+ ){7}\S+) /g, "$1\n");
    expect(outline(`${wrapped}\n\n${one}\n${two}\n- a\n- b\n\nc`)).toEqual([
      [undefined, wrapped, one, two, "- a\n- b\n\nc"],
    ]);
  });
});

describe("clusterTexts", () => {
  it("finds the pairs that comparing everything with everything finds", () => {
    const edited = (seed: number) =>
      paragraph(seed, 40)
        .split(" ")
        .with(seed % 40, "zebra")
        .join(" ");
    const seeds = Array.from({ length: 150 }, (_, seed) => seed);
    const texts = [...seeds.map((seed) => paragraph(seed, 40)), ...seeds.slice(0, 60).map(edited)].map(shinglesOf);
    const pairs = texts.flatMap((a, i) => texts.flatMap((b, j) => (i < j && resemblance(a, b) >= 0.5 ? [[i, j]] : [])));
    expect(pairs).toHaveLength(60);
    expect(clusterTexts(texts).flatMap(({ members }) => (members.length > 1 ? [members] : []))).toEqual(pairs);
  });

  it("puts thousands of variants of one text in one cluster", () => {
    const texts = Array.from({ length: 5000 }, (_, at) => shinglesOf(`${one} number${at}`));
    expect(clusterTexts(texts)).toHaveLength(1);
  });
});

describe("on arbitrary text", () => {
  const parts = [
    ..."\n\n\n \t`{}$<>#-‹›\\.:字\ud800",
    "```",
    "~~~",
    "---\n",
    "a: b",
    "<a>",
    "</a>",
    "{{",
    "X",
    "word ",
    one,
  ];
  const texts = fc.array(fc.constantFrom(...parts), { maxLength: 60, size: "max" }).map((chosen) => chosen.join(""));

  it("passages are trimmed, in order and inside their section", () => {
    const property = fc.property(texts, (text) => {
      let done = 0;
      for (const section of splitSections(text)) {
        expect(section.start).toBeGreaterThanOrEqual(done);
        done = section.start;
        for (const { start, end } of section.passages) {
          expect(start).toBeGreaterThanOrEqual(done);
          expect(text.slice(start, end)).toMatch(/^\S(?:.*\S)?$/s);
          done = end;
        }
        expect(section.end).toBe(done);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 500 });
  });

  it("slots are where they say, and do not overlap", () => {
    const property = fc.property(texts, (text) => {
      let done = 0;
      for (const slot of findSlots(text)) {
        expect(slot.index).toBeGreaterThanOrEqual(done);
        done = slot.index + slot.text.length;
        expect(text.slice(slot.index, done)).toBe(slot.text);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 500 });
  });

  // Quadratic work on any of these would take minutes.
  it.each([
    "{",
    "{{a",
    "${",
    "`",
    "` ``",
    " ",
    "\n",
    "#",
    "# ",
    "<a ",
    "‹",
    "---\n",
    "sk-",
    "://a:",
    "token=",
    "eyJ-",
    ".",
  ])("a long run of %j ends", (unit) => {
    const text = `${unit.repeat(200_000 / unit.length)} \n{end}`;
    expect(splitSections(text).at(-1)?.end).toBe(text.length);
    expect(findSlots(text).at(-1)?.name).toBe("end");
    expect(findSecrets(text)).toEqual([]);
  });
});
