import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { PromptwireError } from "../model/errors.js";

export interface GitResult {
  status: number;
  stdout: string;
  stderr: string;
}

interface GitOptions {
  input?: string;
  /** A file descriptor that takes the output instead of memory. */
  output?: number;
}

export class GitNotFound extends PromptwireError {
  constructor() {
    super("git was not found, and reading commits or the index needs it. Install git and put it on PATH.");
  }
}

/** Git must not write to the repository, reach the network, or translate the messages that are matched here. */
const READ_ONLY = {
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "",
  GIT_TERMINAL_PROMPT: "0",
  LC_ALL: "C",
};

/** A hook inherits these. They would tie every folder to one repository, or change how paths are read. */
const INHERITED = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/;

/** Runs a git command in `folder`. Use only plumbing that runs no filter, hook or diff driver. */
export function tryGit(folder: string, args: readonly string[], options: GitOptions = {}): GitResult {
  return spawnGit(folder, args, environmentFor(folder), options);
}

/** The output of a git command that is expected to succeed. */
export function git(folder: string, args: readonly string[], options: GitOptions = {}): string {
  const result = tryGit(folder, args, options);
  if (result.status !== 0) throw gitFailure(folder, result);
  return result.stdout;
}

export function gitFailure(folder: string, { stderr }: GitResult): PromptwireError {
  const untrusted = /(?:dubious ownership in repository at|unsafe repository \() ?'(.*)'/.exec(stderr)?.[1];
  if (untrusted !== undefined) {
    return new PromptwireError(
      `git refuses to read ${untrusted} because another user owns it. ` +
        `If you trust it, run: git config --global --add safe.directory "${untrusted}"`,
    );
  }
  if (stderr.includes("not a git repository")) return notARepository(folder);
  if (/promisor remote|lazy fetching disabled/.test(stderr)) return partialClone(folder, "objects that are needed");
  const cause = (stderr.trim().split("\n").at(-1) ?? "").replace(/^(?:fatal|error): /, "") || "it was interrupted";
  return new PromptwireError(`git could not read ${folder}: ${cause}. Check that \`git status\` works there.`);
}

export function partialClone(folder: string, lacking: string): PromptwireError {
  return new PromptwireError(
    `The partial clone at ${folder} lacks ${lacking}, and promptwire never uses the network. ` +
      "Fetch them with `git fetch --refetch --no-filter`, or clone without --filter.",
  );
}

export function notARepository(folder: string): PromptwireError {
  return new PromptwireError(
    `${folder} is not under git, so it has no commits and no index. ` +
      "Run this in a git repository, or leave out --staged, --since and --rev.",
  );
}

/** Whether a working tree starts at this very folder. */
export function isTopLevel(folder: string): boolean {
  return existsSync(join(folder, ".git")) || folder === declaredWorkTree();
}

/** The working tree of a repository that is kept elsewhere and named by the environment. */
export function declaredWorkTree(): string | undefined {
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  return GIT_DIR && GIT_WORK_TREE && existsSync(GIT_WORK_TREE) ? realpathSync.native(GIT_WORK_TREE) : undefined;
}

function environmentFor(folder: string): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
    ...READ_ONLY,
  };
  const { GIT_DIR, GIT_INDEX_FILE } = process.env;
  if (GIT_DIR && folder === declaredWorkTree())
    Object.assign(env, { GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: folder });
  if (GIT_INDEX_FILE && !isForeignIndex(GIT_INDEX_FILE, folder, env)) env.GIT_INDEX_FILE = GIT_INDEX_FILE;
  return env;
}

/** A hook of one repository may analyse another, which must then keep its own index. */
function isForeignIndex(indexFile: string, folder: string, env: NodeJS.ProcessEnv): boolean {
  const owner = dirname(indexFile);
  if (!isAbsolute(indexFile) || !existsSync(join(owner, "HEAD"))) return false;
  const { status, stdout } = spawnGit(folder, ["rev-parse", "--absolute-git-dir"], env, {});
  return status !== 0 || realpathSync.native(stdout.replace(/\n$/, "")) !== realpathSync.native(owner);
}

/** By its full path, since Windows looks for a bare name in the working folder first, which may be the analysed one. */
export function gitProgram(path = process.env.PATH ?? "/usr/bin:/bin", platform = process.platform): string {
  const folders = path.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, "$1"));
  const name = platform === "win32" ? "git.exe" : "git";
  const program = folders
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find(isProgram);
  if (program === undefined) throw new GitNotFound();
  return program;
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function spawnGit(folder: string, args: readonly string[], env: NodeJS.ProcessEnv, options: GitOptions): GitResult {
  const result = spawnSync(gitProgram(), ["-C", folder, "-c", "core.fsmonitor=", ...args], {
    env,
    input: options.input,
    stdio: ["pipe", options.output ?? "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 500 * 1024 * 1024,
    windowsHide: true,
  });
  if (result.error && "code" in result.error && result.error.code === "ENOENT") throw new GitNotFound();
  return {
    status: result.status ?? -1,
    stdout: result.stdout ?? "",
    stderr: result.stderr || (result.error?.message ?? ""),
  };
}
