import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/** A script run from a code cache cannot use `import()`, so the bundle takes this function from its launcher. */
export function importFile(file: string): Promise<unknown> {
  return import(pathToFileURL(resolve(file)).href);
}
