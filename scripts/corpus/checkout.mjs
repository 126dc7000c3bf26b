import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();

function clone(scratch, { git, commit }) {
  run(scratch, "git", "init", "--quiet", "package");
  const folder = join(scratch, "package");
  run(folder, "git", "fetch", "--quiet", "--depth=1", "--", git, commit);
  run(folder, "git", "checkout", "--quiet", "--detach", commit);
}

function unpack(scratch, { npm, version }) {
  const archive = run(scratch, "npm", "pack", "--silent", "--ignore-scripts", `${npm}@${version}`).split("\n").at(-1);
  run(scratch, "tar", "-xzf", archive);
}

function revisionOf(folder, { git }) {
  return git ? run(folder, "git", "rev-parse", "HEAD") : JSON.parse(readFileSync(join(folder, "package.json"))).version;
}

/** Makes sure that the folder holds the pinned revision. A folder that is already there is never changed. */
export function ensureCheckout(folder, source) {
  if (!existsSync(folder)) {
    mkdirSync(dirname(folder), { recursive: true });
    // An interrupted download must not pass for a checkout.
    const scratch = mkdtempSync(`${folder}.partial-`);
    try {
      (source.git ? clone : unpack)(scratch, source);
      renameSync(join(scratch, "package"), folder);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
  const [found, pinned] = [revisionOf(folder, source), source.commit ?? source.version];
  if (found !== pinned) throw new Error(`${folder} is at ${found}, not ${pinned}. Remove it, or use another folder.`);
}
