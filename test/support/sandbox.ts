import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export type Files = Record<string, string | Buffer | { link: string }>;

/** For git to behave the same whatever the developer's own settings are, and when the tests run from a hook. */
export const gitEnvironment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"))),
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

/** A temporary folder that is removed when the test ends. */
export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "promptwire-test-")));

  constructor(files: Files = {}) {
    onTestFinished(() => rmSync(this.root, { recursive: true, force: true }));
    this.write(files);
  }

  /** A git repository with these files as its first commit. */
  static committed(files: Files, ...initFlags: string[]) {
    const sandbox = new Sandbox(files);
    sandbox.git("init", "-q", "-b", "main", ...initFlags);
    sandbox.commit();
    return sandbox;
  }

  path(relative: string) {
    return join(this.root, relative);
  }

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true });
      if (typeof content === "object" && "link" in content) symlinkSync(content.link, this.path(name));
      else writeFileSync(this.path(name), content);
    }
  }

  remove(relative: string) {
    rmSync(this.path(relative), { recursive: true });
  }

  git(...args: string[]) {
    return execFileSync("git", args, { cwd: this.root, env: gitEnvironment, encoding: "utf8", stdio: "pipe" }).trim();
  }

  commit(files: Files = {}) {
    this.write(files);
    this.git("add", "-A");
    this.git("commit", "-q", "--allow-empty", "-m", "Change");
    return this.git("rev-parse", "HEAD");
  }
}
