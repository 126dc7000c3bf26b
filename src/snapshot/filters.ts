import { git, tryGit } from "./git.js";

/** The paths that git stores through a filter, such as LFS or git-crypt. Their blobs are not their text. */
export function filteredAmong(root: string, paths: readonly string[]): Set<string> {
  const settings = tryGit(root, ["config", "--name-only", "--get-regexp", "^filter\\..*\\.(clean|process)$"]).stdout;
  const drivers = new Set(
    settings
      .split("\n")
      .filter(Boolean)
      .map((name) => name.slice("filter.".length, name.lastIndexOf("."))),
  );
  if (drivers.size === 0 || paths.length === 0) return new Set();
  const input = paths.map((path) => `${path}\0`).join("");
  // Each answer has three fields: the path, the attribute and its value.
  const fields = git(root, ["check-attr", "-z", "--stdin", "filter"], { input }).split("\0");
  return new Set(paths.filter((_, at) => drivers.has(fields[3 * at + 2] ?? "")));
}
