import { describe, expect, test } from "vitest";
import { memorySnapshot } from "../../src/snapshot/memory.js";
import { commitSnapshot, indexSnapshot, workingTreeSnapshot } from "../../src/snapshot/open.js";
import { Sandbox, type Files } from "../support/sandbox.js";

/** With nothing left on disk, every byte has to come from git. */
function emptied(files: Files, ...initFlags: string[]) {
  const repo = Sandbox.committed(files, ...initFlags);
  for (const name of Object.keys(files)) repo.remove(name);
  return repo.root;
}

const onDisk = {
  "working tree": (files: Files) => workingTreeSnapshot(Sandbox.committed(files).root),
  "plain folder": (files: Files) => workingTreeSnapshot(new Sandbox(files).root),
  "checked-out index": (files: Files) => indexSnapshot(Sandbox.committed(files).root),
  index: (files: Files) => indexSnapshot(emptied(files)),
  commit: (files: Files) => commitSnapshot(emptied(files), "HEAD"),
  "SHA-256 commit": (files: Files) => commitSnapshot(emptied(files, "--object-format=sha256"), "HEAD"),
};

describe.each(Object.entries({ ...onDisk, memory: memorySnapshot }))("%s", (_, open) => {
  test("lists and reads files with odd names", () => {
    const names = ["a b/#1 100%.txt", "é/日本.md", "-n", ":x", 'q"t\t.txt', "new\nline", "[id]/(a).ts", ".hidden/a"];
    const snapshot = open({ ...Object.fromEntries(names.map((name) => [name, `\ufeff${name}\r\n`])), empty: "" });
    expect(snapshot.paths).toEqual([...names, "empty"].sort());
    for (const name of names) expect(snapshot.read(name)).toEqual({ text: `${name}\n` });
    expect(snapshot.read("empty")).toEqual({ text: "" });
    expect(snapshot.has("a b")).toBe(false);
    expect(snapshot.read("constructor")).toEqual({ unreadable: "absent" });
    expect(snapshot.linkTarget("-n")).toBeUndefined();
  });

  test("reads many files in any order", () => {
    const names = Array.from({ length: 60 }, (_, n) => `f${(n * 37) % 60}.txt`);
    const snapshot = open(Object.fromEntries(names.map((name) => [name, name.repeat(50)])));
    for (const name of [...names, ...names]) expect(snapshot.read(name)).toEqual({ text: name.repeat(50) });
  });

  test("knows what its own .gitignore files ignore", () => {
    const snapshot = open({
      ".gitignore": "\ufeff# built\r\ndist/\r\n*.gen.txt\r\n/top.txt\r\n!dist/back.txt\r\n",
      "[a]/.gitignore": "!keep.gen.txt\nlocal/*.md\ncache/\n/own.txt\n",
    });
    const ignored = ["dist/a.txt", "dist/back.txt", "b/dist/a", "b/x.gen.txt", "top.txt", ":x.gen.txt"];
    ignored.push("[a]/local/a.md", "[a]/b/cache/a", "[a]/own.txt", "node_modules/p/a.txt");
    const kept = [
      "b/top.txt",
      "[a]/keep.gen.txt",
      "[a]/b/local/a.md",
      "[a]/b/own.txt",
      "DIST/a",
      "cache/a",
      "../a",
      "",
    ];
    expect([...snapshot.ignored([...ignored, ...kept])]).toEqual(ignored);
  });
});

describe.each(Object.entries(onDisk))("links in a %s", (_, open) => {
  test("lead to listed files, also through linked folders", () => {
    const snapshot = open({
      "real/a.txt": "text",
      "b/one": { link: "../real/a.txt" },
      two: { link: "b/one" },
      folder: { link: "real" },
    });
    expect(snapshot.paths).toEqual(["b/one", "folder", "real/a.txt", "two"]);
    for (const path of ["b/one", "two", "folder/a.txt"]) {
      expect([snapshot.has(path), snapshot.linkTarget(path)]).toEqual([true, "real/a.txt"]);
      expect(snapshot.read(path)).toEqual({ text: "text" });
      expect(snapshot.contentKey(path)).toContain(snapshot.contentKey("real/a.txt"));
    }
    expect(snapshot.has("folder/b.txt")).toBe(false);
    expect(snapshot.ignored(["folder/b.txt"]).size).toBe(0);
  });

  test("are not read when they dangle, loop or leave the root", () => {
    const outside = new Sandbox({ "a.txt": "outside" });
    const snapshot = open({
      dangling: { link: "nowhere" },
      loop: { link: "loop/x" },
      absolute: { link: outside.path("a.txt") },
      relative: { link: `../${outside.root.split("/").at(-1)}/a.txt` },
      folder: { link: outside.root },
    });
    for (const path of [...snapshot.paths, "folder/a.txt"]) {
      expect([snapshot.linkTarget(path), snapshot.read(path)]).toEqual([null, { unreadable: "absent" }]);
    }
    expect(snapshot.paths).toHaveLength(5);
    expect([...snapshot.ignored(["folder/a.txt"])]).toEqual(["folder/a.txt"]);
  });
});
