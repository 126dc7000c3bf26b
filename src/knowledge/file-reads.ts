// https://nodejs.org/api/fs.html, https://docs.deno.com/api/deno/file-system, https://bun.com/docs/api/file-io

/** A function whose first argument is the path of a file that it reads. */
export interface FileReader {
  /** The package that it is imported from, without `node:`, or the global that holds it. */
  module: string;
  /** The way to it from there, dotted. */
  name: string;
  /** The method of its result that gives the text, if the result is not the text itself. */
  textMethod?: string;
}

const NODE = ["readFile", "readFileSync", "promises.readFile"];
const NAMES_BY_MODULE: Record<string, string[]> = {
  fs: NODE,
  "fs/promises": ["readFile"],
  "fs-extra": NODE,
  "graceful-fs": NODE,
  zx: NODE.map((name) => `fs.${name}`),
  Deno: ["readTextFile", "readTextFileSync", "readFile", "readFileSync"],
  vscode: ["workspace.fs.readFile"],
  "@tauri-apps/plugin-fs": ["readTextFile"],
  "@effect/platform": ["FileSystem.readFileString"],
};

export const FILE_READERS: readonly FileReader[] = [
  ...Object.entries(NAMES_BY_MODULE).flatMap(([module, names]) => names.map((name) => ({ module, name }))),
  { module: "Bun", name: "file", textMethod: "text" },
  { module: "bun", name: "file", textMethod: "text" },
];

export const FILE_READER_NAMES: ReadonlySet<string> = new Set(
  FILE_READERS.flatMap(({ name, textMethod }) => (textMethod ? [] : name.split(".").slice(-1))),
);

/** Whether a callee's last name is a reader's. `file` is too common a name to count without its `Bun`. */
export function isFileReader(lastNameOfCallee: string): boolean {
  return FILE_READER_NAMES.has(lastNameOfCallee);
}
