import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, truncateSync, utimesSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { commitSnapshot, findRoot, indexSnapshot, workingTreeSnapshot } from "../../src/snapshot/open.js";
import { Sandbox } from "../support/sandbox.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

describe("the root", () => {
  test("is the git top level, or else the folder", () => {
    const repo = Sandbox.committed({ "a/b.txt": "" });
    expect(findRoot(repo.path("a/b.txt"))).toEqual({ root: repo.root, git: true });
    const plain = new Sandbox({ "a/b.txt": "", link: { link: "a" } });
    expect(findRoot(plain.path("link/b.txt"))).toEqual({ root: plain.path("a"), git: false });
    expect(() => findRoot(plain.path("c"))).toThrow(/does not exist/);
  });

  test("is a plain folder where an enclosing repository ignores it", () => {
    const repo = Sandbox.committed({ ".gitignore": "vendor/\n", "vendor/tool/a.txt": "" });
    const root = repo.path("vendor/tool");
    expect(findRoot(root)).toEqual({ root, git: false });
    expect(workingTreeSnapshot(root).paths).toEqual(["a.txt"]);
    expect(() => commitSnapshot(root, "HEAD")).toThrow(/not under git/);
  });

  test("may be a folder under the top level, which git still lists", () => {
    const repo = Sandbox.committed({ ".gitignore": "dist\n", "app/a.txt": "a", "app/empty": "", "app/dist/b": "" });
    repo.remove("app/a.txt");
    const root = repo.path("app");
    expect(workingTreeSnapshot(root).paths).toEqual(["empty"]);
    expect(workingTreeSnapshot(root).ignored(["dist/b"]).size).toBe(1);
    for (const snapshot of [indexSnapshot(root), commitSnapshot(root, "HEAD")]) {
      expect(snapshot.paths).toEqual(["a.txt", "empty"]);
      expect(snapshot.read("a.txt")).toEqual({ text: "a" });
    }
  });

  test("is read as a folder when git is missing, and only the index and commits are refused", () => {
    const repo = Sandbox.committed({ "a/b.txt": "", "node_modules/p/c.txt": "" });
    vi.stubEnv("PATH", repo.path("a"));
    expect(findRoot(repo.path("a"))).toEqual({ root: repo.root, git: false });
    expect(workingTreeSnapshot(repo.root).paths).toEqual(["a/b.txt"]);
    expect(() => indexSnapshot(repo.root)).toThrow(/git was not found.*Install git/);
    expect(() => commitSnapshot(repo.root, "HEAD")).toThrow(/git was not found/);
  });

  test("is refused, with git's remedy, when another user owns it", () => {
    const repo = Sandbox.committed({ "a.txt": "" });
    vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
    vi.stubEnv("GIT_CONFIG_GLOBAL", repo.path("a.txt"));
    vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
    expect(() => findRoot(repo.root)).toThrow(`safe.directory "${repo.root}"`);
  });

  test("may be a work tree that the environment names", () => {
    const store = new Sandbox();
    const tree = new Sandbox({ "a/b.txt": "", ".gitignore": "c", c: "" });
    store.git("init", "-q");
    vi.stubEnv("GIT_DIR", store.path(".git"));
    vi.stubEnv("GIT_WORK_TREE", tree.root);
    expect(findRoot(tree.path("a"))).toEqual({ root: tree.root, git: true });
    expect(workingTreeSnapshot(tree.root).paths).toEqual([".gitignore", "a/b.txt"]);
  });
});

describe("the working tree", () => {
  test("holds tracked files and untracked ones that are not ignored, but not deleted ones", () => {
    const repo = Sandbox.committed({ "forced.log": "", "deleted.txt": "" });
    repo.write({ ".gitignore": "*.log\n", "new.txt": "", "other.log": "", "node_modules/p/a.txt": "" });
    repo.write({ ".git/info/exclude": "mine.txt\n", "mine.txt": "" });
    repo.remove("deleted.txt");
    const snapshot = workingTreeSnapshot(repo.root);
    expect(snapshot.paths).toEqual([".gitignore", "forced.log", "new.txt"]);
    expect([...snapshot.ignored(["forced.log", "other.log", "mine.txt"])]).toEqual(["other.log", "mine.txt"]);
  });

  test("does not read through a tracked folder that has become a link out of the root", () => {
    const repo = Sandbox.committed({ "prompts/a.txt": "inside" });
    repo.remove("prompts");
    repo.write({ prompts: { link: new Sandbox({ "a.txt": "outside" }).root } });
    expect(workingTreeSnapshot(repo.root).read("prompts/a.txt")).toEqual({ unreadable: "absent" });
    expect(indexSnapshot(repo.root).read("prompts/a.txt")).toEqual({ text: "inside" });
  });

  test("follows an absolute link that stays inside, and a link checked out as a plain file", () => {
    const repo = Sandbox.committed({ "a.txt": "text", plain: { link: "a.txt" } });
    repo.remove("plain");
    repo.write({ "b/absolute": { link: repo.path("a.txt") }, plain: "a.txt" });
    const snapshot = workingTreeSnapshot(repo.root);
    expect([snapshot.linkTarget("b/absolute"), snapshot.linkTarget("plain")]).toEqual(["a.txt", "a.txt"]);
  });

  test("counts a path beyond an ignored link as ignored", () => {
    const repo = Sandbox.committed({ ".gitignore": "out\n*.log\n", out: { link: new Sandbox().root } });
    expect([...workingTreeSnapshot(repo.root).ignored(["a.log", "out/a", "b", "b.log"])]).toEqual([
      "a.log",
      "out/a",
      "b.log",
    ]);
  });

  test("does not wait on a FIFO", () => {
    const repo = Sandbox.committed({ "a.txt": "text" });
    const listedEarlier = workingTreeSnapshot(repo.root);
    repo.remove("a.txt");
    execFileSync("mkfifo", [repo.path("a.txt")]);
    expect(listedEarlier.read("a.txt")).toEqual({ unreadable: "absent" });
    expect(workingTreeSnapshot(repo.root).paths).toEqual([]);
    expect(indexSnapshot(repo.root).read("a.txt")).toEqual({ text: "text" });
  });

  test("does not read a huge file", () => {
    const folder = new Sandbox({ "a.txt": "" });
    truncateSync(folder.path("a.txt"), 65 * 1024 * 1024);
    expect(workingTreeSnapshot(folder.root).read("a.txt")).toEqual({ unreadable: "too-large" });
  });

  test.skipIf(process.getuid?.() === 0)("says when it may not read a file", () => {
    const folder = new Sandbox({ "a.txt": "" });
    chmodSync(folder.path("a.txt"), 0);
    expect(workingTreeSnapshot(folder.root).read("a.txt")).toEqual({ unreadable: "denied" });
  });

  test.skipIf(process.getuid?.() === 0)("lists a folder that it may not read in place of its files", () => {
    const folder = new Sandbox({ "locked/a.txt": "" });
    chmodSync(folder.path("locked"), 0);
    const content = workingTreeSnapshot(folder.root).read("locked");
    chmodSync(folder.path("locked"), 0o755);
    expect(content).toEqual({ unreadable: "denied" });
  });

  test("stays out of submodules and nested repositories", () => {
    const repo = Sandbox.committed({ "a.txt": "" });
    repo.git("clone", "-q", Sandbox.committed({ "b.txt": "" }).root, "module");
    repo.commit();
    for (const snapshot of [workingTreeSnapshot(repo.root), indexSnapshot(repo.root), commitSnapshot(repo.root, "@")]) {
      expect(snapshot.paths).toEqual(["a.txt", "module"]);
      expect(snapshot.read("module")).toEqual({ unreadable: "absent" });
      expect([...snapshot.ignored(["module/b.txt", "b.txt"])]).toEqual(["module/b.txt"]);
    }
    repo.git("clone", "-q", "module", "nested");
    expect(workingTreeSnapshot(repo.root).ignored(["nested/b.txt"]).size).toBe(1);
  });

  test("reads from git what a sparse checkout leaves out", () => {
    const repo = Sandbox.committed({ "in/a.txt": "a", "out/b.ts": "b", "out/c.ts": { link: "b.ts" } });
    repo.git("sparse-checkout", "set", "--cone", "--sparse-index", "in");
    expect(existsSync(repo.path("out"))).toBe(false);
    const snapshot = workingTreeSnapshot(repo.root);
    expect(snapshot.paths.map((path) => snapshot.read(path))).toEqual([{ text: "a" }, { text: "b" }, { text: "b" }]);
  });
});

describe("a content key", () => {
  const keyOf = (folder: Sandbox) => workingTreeSnapshot(folder.root).contentKey("a.txt");

  test("follows the content of a file that has only just been written", () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const keys = ["one", "two", "one"].map((text) => keyOf(new Sandbox({ "a.txt": text })));
    expect(keys[0]).toBe(keys[2]);
    expect(keys[0]).not.toBe(keys[1]);
  });

  test("changes with an edit that keeps the size and the modification time", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
    const folder = new Sandbox({ "a.txt": "one" });
    utimesSync(folder.path("a.txt"), 1000, 1000);
    const before = keyOf(folder);
    expect(keyOf(folder)).toBe(before);
    await expect
      .poll(
        () => {
          folder.write({ "a.txt": "two" });
          utimesSync(folder.path("a.txt"), 1000, 1000);
          return keyOf(folder);
        },
        { timeout: 10_000 },
      )
      .not.toBe(before);
  });
});

test("reading leaves the index alone and runs no program that the repository configures", () => {
  const repo = Sandbox.committed({ ".gitattributes": "* filter=mark diff=mark\n", "a.txt": "one", empty: "" });
  const marker = new Sandbox().path("ran");
  for (const key of [
    "core.fsmonitor",
    "filter.mark.clean",
    "filter.mark.smudge",
    "diff.mark.textconv",
    "diff.external",
  ]) {
    repo.git("config", key, `touch ${marker}; cat`);
  }
  repo.write({ "a.txt": "two" });
  const index = readFileSync(repo.path(".git/index"));
  for (const snapshot of [workingTreeSnapshot(repo.root), indexSnapshot(repo.root), commitSnapshot(repo.root, "@")]) {
    expect(snapshot.read("a.txt")).toHaveProperty("text");
    snapshot.ignored(["b.txt"]);
  }
  expect(existsSync(marker)).toBe(false);
  expect(readFileSync(repo.path(".git/index"))).toEqual(index);
});

test("a tree whose metadata is looked up late is the same tree", () => {
  const repo = Sandbox.committed({
    "a.txt": "a",
    "gone.txt": "",
    "turned.txt": "",
    "deep/b.txt": "b",
    "out/c.txt": "",
  });
  repo.git("rm", "-q", "gone.txt", "turned.txt", "out/c.txt");
  repo.git("reset", "-q");
  repo.write({ "turned.txt": { link: "a.txt" }, out: { link: new Sandbox({ "c.txt": "outside" }).root }, new: "" });
  vi.useFakeTimers({ now: Date.now() + 10_000, toFake: ["Date"] });
  const [early, late] = [false, true].map((rarelyKeyed) => {
    const tree = workingTreeSnapshot(repo.root, { rarelyKeyed });
    return tree.paths.map((path) => [path, tree.read(path), tree.linkTarget(path), tree.contentKey(path)]);
  });
  expect(late).toEqual(early);
  expect(late!.map(([path]) => path)).toEqual(["a.txt", "deep/b.txt", "new", "out", "turned.txt"]);
});
