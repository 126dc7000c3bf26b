import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { headCommit, mergeBase, resolveCommit } from "../../src/snapshot/history.js";
import { commitSnapshot, findRoot, indexSnapshot, workingTreeSnapshot } from "../../src/snapshot/open.js";
import { gitEnvironment, Sandbox } from "../support/sandbox.js";

afterEach(() => vi.unstubAllEnvs());

function cloneOf(origin: Sandbox, ...flags: string[]) {
  const clone = new Sandbox();
  origin.git("config", "uploadpack.allowFilter", "true");
  clone.git("clone", "-q", ...flags, `file://${origin.root}`, ".");
  return clone;
}

describe("the index", () => {
  test("holds the staged part of a partly staged file", () => {
    const repo = Sandbox.committed({ "a.txt": "committed" });
    repo.write({ "a.txt": "staged" });
    repo.git("add", "a.txt");
    repo.write({ "a.txt": "edited" });
    expect(commitSnapshot(repo.root, "HEAD").read("a.txt")).toEqual({ text: "committed" });
    expect(indexSnapshot(repo.root).read("a.txt")).toEqual({ text: "staged" });
    expect(workingTreeSnapshot(repo.root).read("a.txt")).toEqual({ text: "edited" });
  });

  test("works before the first commit, and leaves out what is only intended", () => {
    const repo = new Sandbox({ empty: "", "intended.txt": "text" });
    repo.git("init", "-q");
    expect(indexSnapshot(repo.root).paths).toEqual([]);
    repo.git("add", "empty");
    repo.git("add", "-N", "intended.txt");
    expect(indexSnapshot(repo.root).paths).toEqual(["empty"]);
    expect(headCommit(repo.root)).toBeUndefined();
    expect(() => resolveCommit(repo.root, "HEAD")).toThrow(/no commit yet/);
  });

  test.each(["relative", "absolute"])("is the one that a %s GIT_INDEX_FILE names", (form) => {
    const repo = Sandbox.committed({ "a.txt": "a" });
    copyFileSync(repo.path(".git/index"), repo.path(".git/next-index"));
    repo.commit({ "b.txt": "b" });
    vi.stubEnv("GIT_INDEX_FILE", form === "relative" ? ".git/next-index" : repo.path(".git/next-index"));
    expect(indexSnapshot(repo.root).paths).toEqual(["a.txt"]);
  });

  test("is a linked worktree's own, and its hook's environment does not spill into another repository", () => {
    const main = Sandbox.committed({ "src/a.txt": "a" });
    const other = Sandbox.committed({ "c.txt": "c" });
    const linked = new Sandbox();
    main.git("worktree", "add", "-q", "--detach", linked.root);
    linked.commit({ "b.txt": "b" });
    const gitFolder = linked.git("rev-parse", "--absolute-git-dir");
    vi.stubEnv("GIT_DIR", gitFolder);
    vi.stubEnv("GIT_INDEX_FILE", `${gitFolder}/index`);
    expect(findRoot(linked.path("src"))).toEqual({ root: linked.root, git: true });
    expect(indexSnapshot(linked.root).paths).toEqual(["b.txt", "src/a.txt"]);
    expect(indexSnapshot(other.root).paths).toEqual(["c.txt"]);
  });

  test("is refused during a conflict, while the working tree lists the file once", () => {
    const repo = Sandbox.committed({ "a.txt": "base" });
    const theirs = repo.commit({ "a.txt": "theirs" });
    repo.git("checkout", "-q", "HEAD~1");
    repo.commit({ "a.txt": "ours" });
    expect(() => repo.git("merge", theirs)).toThrow();
    expect(() => indexSnapshot(repo.root)).toThrow(/unmerged entries \(a\.txt\).*git add/);
    expect(workingTreeSnapshot(repo.root).paths).toEqual(["a.txt"]);
  });
});

test("more than 200,000 files are refused", () => {
  const repo = Sandbox.committed({ "a.txt": "a" });
  const id = repo.git("rev-parse", "HEAD:a.txt");
  const input = Array.from({ length: 200_000 }, (_, n) => `100644 ${id}\tf${1e6 + n}\n`).join("");
  execFileSync("git", ["update-index", "--index-info"], { cwd: repo.root, env: gitEnvironment, input });
  repo.git("update-ref", "HEAD", repo.git("commit-tree", "-m", "Many", repo.git("write-tree")));
  expect(() => workingTreeSnapshot(repo.root)).toThrow(/more than 200,000 files/);
  expect(() => indexSnapshot(repo.root)).toThrow(/more than 200,000 files/);
  expect(() => commitSnapshot(repo.root, "HEAD")).toThrow(/more than 200,000 files/);
});

describe("a partial clone", () => {
  test("skips the blobs that it lacks, and fetches none", () => {
    const origin = Sandbox.committed({ "a.txt": "old a", "b.txt": "b", "c.txt": "old c", link: { link: "b.txt" } });
    origin.remove("link");
    origin.commit({ "a.txt": "new a", "c.txt": "new c" });
    const clone = cloneOf(origin, "--filter=blob:none");
    clone.remove("b.txt");
    const objects = clone.git("count-objects", "-v");
    const snapshot = commitSnapshot(clone.root, "HEAD~1");
    const absent = { unreadable: "absent" };
    expect(snapshot.paths.map((path) => snapshot.read(path))).toEqual([absent, { text: "b" }, absent, absent]);
    expect(clone.git("count-objects", "-v")).toBe(objects);
  });

  test("says how to fetch the trees that it lacks", () => {
    const origin = Sandbox.committed({ "a.txt": "old" });
    origin.commit({ "a.txt": "new" });
    const clone = cloneOf(origin, "--filter=tree:0");
    expect(() => commitSnapshot(clone.root, "HEAD~1")).toThrow(/partial clone.*git fetch/);
  });
});

describe("history", () => {
  test("resolves branches, annotated tags and searches to commits", () => {
    const repo = Sandbox.committed({ "a.txt": "a" });
    repo.git("tag", "-a", "-m", "First", "v1");
    const first = headCommit(repo.root);
    const second = repo.commit({ "a.txt": "b" });
    expect(["v1", "main^", "main", ":/Change"].map((ref) => resolveCommit(repo.root, ref))).toEqual([
      first,
      first,
      second,
      second,
    ]);
    expect(mergeBase(repo.root, "main", "v1")).toBe(first);
  });

  test.each(["nope", "", "--all", "-h", "^HEAD", "HEAD..HEAD", "HEAD:a.txt", "a.txt", "f".repeat(40)])(
    "refuses %j",
    (ref) => {
      expect(() => resolveCommit(Sandbox.committed({ "a.txt": "a" }).root, ref)).toThrow(/^Unknown ref/);
    },
  );

  test("names the remedy for unrelated histories", () => {
    const repo = Sandbox.committed({ "a.txt": "a" });
    repo.git("checkout", "-q", "--orphan", "other");
    repo.commit({ "a.txt": "b" });
    expect(() => mergeBase(repo.root, "HEAD", "main")).toThrow(/unrelated histories.*drift <folder>/);
  });

  test("names the remedy for a shallow clone", () => {
    const origin = Sandbox.committed({ "a.txt": "base" });
    origin.git("checkout", "-q", "-b", "side");
    origin.commit({ "a.txt": "side" });
    origin.git("checkout", "-q", "main");
    origin.commit({ "a.txt": "main" });
    const { root } = cloneOf(origin, "--depth=1", "--no-single-branch");
    expect(() => resolveCommit(root, "HEAD~1")).toThrow(/shallow.*--unshallow/);
    expect(() => mergeBase(root, "HEAD", "origin/side")).toThrow(/shallow.*--unshallow/);
  });
});
