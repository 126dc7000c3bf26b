// What calls do with a path, by their last name. Those that read a file are in file-reads.ts.

const withSync = (...names: string[]): string[] => names.flatMap((name) => [name, `${name}Sync`]);

/** The result is the same place as the first argument. */
export const SAME_PLACE_CALLS = [
  "fileURLToPath",
  "fromFileUrl",
  "pathToFileURL",
  "normalize",
  "String",
  ...withSync("realpath"),
];
export const JOINING_CALLS = ["join", "joinPath", "resolve", "resolvePath"];
/** Environment variables and calls that give a folder of the user's own. */
export const USER_FOLDERS = ["HOME", "USERPROFILE", "APPDATA", "homedir", "tmpdir"];

export const STREAMING_CALLS = ["createReadStream", "readText"];
export const LISTING_CALLS = [
  "fg",
  ...withSync("readdir", "readDir", "readDirectory", "opendir", "openDir", "glob", "Glob", "globby", "scan"),
];
export const TESTING_CALLS = withSync("access", "stat", "lstat");
export const CHANGING_CALLS = [
  "chdir",
  "relative",
  ...withSync("appendFile", "outputFile", "mkdir", "mkdirp", "rm", "unlink", "cp", "copy", "copyFile", "copyDir"),
];

/** How the names start of calls that take a failure in their stride. */
export const CATCHING_CALLS = ["catch", "try", "attempt", "allSettled", "orElse"];
/** A `catch` that calls one of these takes a failure for a fault. */
export const COMPLAINING_CALLS = ["warn", "error"];

/** How the name of a variable that holds a folder tends to end. */
export const FOLDER_NAME_ENDINGS = [
  "dir",
  "cwd",
  ...["Dir", "Path", "Folder", "Directory", "Root"].flatMap((word) => [word, word.toUpperCase()]),
];
