import ignore from "ignore";
import { matcherOf } from "../../../snapshot/path-patterns.js";
import { nameOf } from "../../modules/paths.js";

function isListed(files: string[], path: string): boolean {
  const entries = files.map((entry) => ({
    isExcepted: entry.startsWith("!"),
    pattern: entry.replace(/^!?\.?\/?(?<!\.)|\/$/g, "").toLowerCase(),
  }));
  // npm tries an entry without a slash in every folder that another entry makes it enter.
  const [top] = path.split("/");
  const isEntered = entries.some(({ pattern }) => pattern.startsWith(`${top}/`) || /^[*{].*\//.test(pattern));
  const matches = ({ pattern, isExcepted }: (typeof entries)[number]): boolean =>
    ["", "."].includes(pattern) ||
    matcherOf(isExcepted ? [pattern] : [pattern, `${pattern}/**`])(path) ||
    (!isExcepted && isEntered && matcherOf([pattern])(nameOf(path)));
  return (
    entries.some(({ pattern, isExcepted }) => !isExcepted && [path, isEntered && nameOf(path)].includes(pattern)) ||
    entries.findLast(matches)?.isExcepted === false
  );
}

/** False only if npm surely leaves out a file, given by its path in the package. `files` overrules `.npmignore`. */
export function mayBePacked(path: string, files: string[] | undefined, npmignore: string): boolean {
  if (path.startsWith("../")) return false;
  return files ? isListed(files, path.toLowerCase()) : !ignore().add(npmignore).ignores(path);
}
