/** A command whose effect on files other than code is known. */
export interface BuildTool {
  /** The first words of the command. */
  commands: string[];
  /** The names, without extension, of the configuration files that it finds by itself. */
  configs?: string[];
  /** The key of package.json that configures it. */
  manifestKey?: string;
  /** A folder that it copies unasked. */
  copiesFolder?: string;
}

/** Each emits code, and copies no file that the code only reads, unless one of `COPYING_WORDS` asks it to. */
export const COMPILERS: BuildTool[] = [
  // https://www.typescriptlang.org/tsconfig
  { commands: ["tsc", "tsgo"] },
  // https://tsup.egoist.dev
  { commands: ["tsup", "tsup-node"], configs: ["tsup.config"], manifestKey: "tsup" },
  // https://tsdown.dev/reference/cli
  { commands: ["tsdown"], configs: ["tsdown.config"], manifestKey: "tsdown" },
  // https://github.com/huozhi/bunchee
  { commands: ["bunchee"] },
  // https://esbuild.github.io/api
  { commands: ["esbuild"] },
  // https://bun.com/docs/bundler
  { commands: ["bun build"] },
  // https://rollupjs.org/command-line-interface
  { commands: ["rollup"], configs: ["rollup.config"] },
  { commands: ["rolldown"], configs: ["rolldown.config"] },
  // https://vite.dev/guide/assets
  { commands: ["vite build"], configs: ["vite.config"], copiesFolder: "public" },
  // https://swc.rs/docs/usage/cli, https://babeljs.io/docs/babel-cli
  { commands: ["swc", "babel"] },
];

/** Options and functions by which a build can put files in place. Any word that contains "copy" is one too. */
export const COPYING_WORDS = [
  ...["publicDir", "public-dir", "loader", "onSuccess", "on-success", "-D", "cp", "cpSync", "rename", "renameSync"],
  ...["writeFile", "writeFileSync", "write", "outputFile", "createWriteStream", "emitFile", "symlink", "symlinkSync"],
  ...["spawn", "spawnSync", "Bun.$"],
];

/** What a configuration or a build script may import and still be understood. */
export const PLAIN_BUILD_PACKAGES = [
  ...["fs", "path", "url", "module", "process", "os", "util", "glob", "fast-glob", "globby", "rimraf"],
  ...["tsup", "tsdown", "esbuild", "rollup", "rolldown", "vite", "typescript", "esbuild-node-externals"],
  ...["@rollup/plugin-typescript", "@rollup/plugin-node-resolve", "@rollup/plugin-commonjs", "@rollup/plugin-json"],
  ...["@rollup/plugin-terser", "@rollup/plugin-replace", "rollup-plugin-dts", "rollup-plugin-esbuild"],
  ...["@vitejs/plugin-react", "@vitejs/plugin-react-swc", "@vitejs/plugin-vue", "@tailwindcss/vite"],
  ...["vite-plugin-dts", "vite-tsconfig-paths"],
];

/** Each copies what its arguments name. */
export const COPY_COMMANDS = ["cp", "cpy", "cpx", "cpx2", "copyfiles", "ncp", "cpr", "rsync", "mv"];

/** None of these adds a file to a package. */
export const IDLE_COMMANDS = [
  ...["rm", "rimraf", "del", "del-cli", "premove", "mkdir", "mkdirp", "chmod", "echo", "true", "exit", "tsc-alias"],
  ...["eslint", "oxlint", "prettier", "biome", "vitest", "jest", "mocha", "publint", "attw", "husky", "lefthook"],
  ...["simple-git-hooks", "patch-package", "playwright", "genversion", "changeset"],
];

/** Words before a command that only start it. */
export const LAUNCHERS = ["npx", "bunx", "pnpm exec", "npm exec", "yarn exec", "bun x", "shx", "cross-env"];
export const SCRIPT_RUNNERS = ["npm", "pnpm", "yarn", "bun"];
/** Each runs the scripts that its arguments name, or match as globs. */
export const BATCH_RUNNERS = ["npm-run-all", "npm-run-all2", "run-s", "run-p"];
export const INTERPRETERS = ["node", "tsx", "ts-node", "bun"];

/** The scripts that run, or that are run by custom, before a package is packed or when it is installed. */
export const PACKING_SCRIPTS = [
  "build",
  "prepare",
  "prepack",
  "prepublish",
  "prepublishOnly",
  "install",
  "postinstall",
];
