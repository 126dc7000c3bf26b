import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { PromptwireError } from "../model/errors.js";
import { git, gitFailure, tryGit } from "./git.js";
import { folderUnderGit } from "./root.js";

const DEEPEN = "Fetch the history with `git fetch --unshallow` (`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab).";

/** The full id of the commit that a branch, tag or other revision names. */
export function resolveCommit(root: string, ref: string): string {
  const commit = findCommit(root, ref);
  if (commit) return commit;
  const unknown = `Unknown ref ${JSON.stringify(ref)}`;
  if (ref.startsWith("-")) throw new PromptwireError(`${unknown}: a ref cannot start with a dash. Name a commit.`);
  if (isShallow(root)) throw new PromptwireError(`${unknown}: this shallow clone may lack it. ${DEEPEN}`);
  if (!headCommit(root)) throw new PromptwireError(`${unknown}: the repository has no commit yet. Commit first.`);
  throw new PromptwireError(`${unknown}. Name a branch, tag or commit of this repository, or \`git fetch\` it first.`);
}

/** The current commit; undefined before the first one. */
export function headCommit(root: string): string | undefined {
  return findCommit(root, "HEAD");
}

/** The commits that `git commit` would now make the parents: HEAD, and those that are being merged into it. */
export function parentsOfNextCommit(root: string): string[] {
  const head = headCommit(root);
  if (head === undefined) return [];
  const file = resolve(root, git(root, ["rev-parse", "--git-path", "MERGE_HEAD"]).replace(/\n$/, ""));
  const written = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  // A merge without conflicts runs its hook before it writes that file, and names the commits in the environment.
  const announced = Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]{40,64})$/i.exec(name)?.[1] ?? []);
  return [...new Set([head, ...[...written, ...announced].flatMap((id) => findCommit(root, id) ?? [])])];
}

export function mergeBase(root: string, a: string, b: string): string {
  const result = tryGit(root, ["merge-base", resolveCommit(root, a), resolveCommit(root, b)]);
  if (result.status === 0) return result.stdout.trim();
  if (result.status !== 1) throw gitFailure(root, result);
  throw new PromptwireError(
    isShallow(root)
      ? `This shallow clone lacks the merge base of ${a} and ${b}. ${DEEPEN}`
      : `${a} and ${b} have unrelated histories, so there is no merge base. ` +
          "Check the other tree out into a folder and compare with `promptwire drift <folder>`.",
  );
}

function findCommit(root: string, ref: string): string | undefined {
  const folder = folderUnderGit(root);
  if (/^[-^]|^$|\0/.test(ref)) return undefined;
  // In two steps, because a suffix would become part of a search such as `:/fix typo`.
  const object = revParse(folder, ref);
  return object && revParse(folder, `${object}^{commit}`);
}

function revParse(root: string, revision: string): string | undefined {
  const result = tryGit(root, ["rev-parse", "--quiet", "--verify", revision]);
  if (/dubious ownership|unsafe repository|not a git repository/.test(result.stderr)) throw gitFailure(root, result);
  return result.status === 0 ? result.stdout.trim() : undefined;
}

function isShallow(root: string): boolean {
  return git(root, ["rev-parse", "--is-shallow-repository"]).trim() === "true";
}
