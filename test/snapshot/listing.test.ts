import fc from "fast-check";
import { expect, test } from "vitest";
import { PromptwireError } from "../../src/model/errors.js";
import { parseIndex, parseSizes, parseTree } from "../../src/snapshot/listing.js";

const ID = "ab".repeat(20);
const unit = fc.constantFrom("a", " ", "\t", "\n", "?", '"', "\\", "é", "#", "-", "100644", ID);
const path = fc
  .array(fc.string({ unit, minLength: 1 }), { minLength: 1, maxLength: 3 })
  .map((names) => names.join("/"));
const entry = fc.record({
  path,
  mode: fc.constantFrom("100644", "100755", "120000", "160000"),
  id: fc.constantFrom(ID, "c".repeat(64)),
  unmerged: fc.boolean(),
  sparse: fc.boolean(),
});
const indexOutput = (entries: { path: string; mode: string; id: string; unmerged: boolean; sparse: boolean }[]) =>
  entries.map((e) => `${e.sparse ? "S" : "H"} ${e.mode} ${e.id} ${e.unmerged ? 2 : 0}\t${e.path}\0`).join("");

test("any path comes back from an index listing unchanged", () => {
  fc.assert(
    fc.property(fc.array(entry), fc.array(path), (tracked, untracked) => {
      const output = untracked.map((name) => `? ${name}\0`).join("") + indexOutput(tracked);
      expect(parseIndex(output)).toEqual({ tracked, untracked });
    }),
    { seed: 2 },
  );
});

test("any path comes back from a tree listing unchanged", () => {
  fc.assert(
    fc.property(fc.array(path), (paths) => {
      const output = paths.map((name) => `100644 blob ${ID}\t${name}\0`).join("");
      expect(parseTree(output).map((found) => found.path)).toEqual(paths);
    }),
    { seed: 3 },
  );
});

test("damaged output is read or refused with a message, and never gives a path outside the root", () => {
  const noise = fc.constantFrom("", "\0", "/../", "//", "\t/", "x");
  fc.assert(
    fc.property(fc.array(entry), fc.nat(200), fc.nat(9), noise, (entries, at, cut, inserted) => {
      const sound = indexOutput(entries);
      let paths: string[] = [];
      try {
        paths = parseIndex(sound.slice(0, at) + inserted + sound.slice(at + cut)).tracked.map((found) => found.path);
      } catch (error) {
        expect(error).toBeInstanceOf(PromptwireError);
      }
      expect(paths.flatMap((found) => found.split("/")).filter((name) => name === ".." || name === "")).toEqual([]);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test("sizes leave out missing objects and what is not a blob", () => {
  const output = `${"1".repeat(40)} missing\n${ID} blob 12\n${"2".repeat(40)} tree 30\n`;
  expect([...parseSizes(output)]).toEqual([[ID, 12]]);
});
