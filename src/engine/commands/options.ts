import type { Rule } from "../../facts/rule.js";
import { PromptwireError } from "../../model/errors.js";

export interface CommonOptions {
  /** The folder to analyse as the whole repository. Default: the git top level around `paths` or the current folder. */
  root?: string;
  /** A configuration file to use instead of the repository's own. */
  config?: string;
  /** A file of model ids to use instead of the built-in list. */
  models?: string;
  /** A commit to analyse instead of the working tree. */
  rev?: string;
  /** `false` neither reads nor writes the cache. */
  cache?: boolean;
  onProgress?: (message: string) => void;
  /** Told of what may make the result other than expected, such as a configuration that is ignored. */
  onNotice?: (message: string) => void;
}

export interface RuleOptions {
  /** Run only these rules, even if the configuration turns them off. */
  rules?: readonly string[];
  /** Custom rules, or the files of modules whose default export is a rule or an array of rules. */
  plugins?: readonly (string | Rule)[];
}

export interface MapOptions extends CommonOptions {
  /** Report only on these files and folders. The whole repository is analysed all the same. */
  paths?: readonly string[];
}

export interface CheckOptions extends MapOptions, RuleOptions {
  /** Report only findings that the merge base with this ref does not have. */
  since?: string;
  /** Analyse the git index, and report only findings that HEAD does not have. */
  staged?: boolean;
  /** A file of recorded findings to hide, instead of the configuration's. `false` hides none. */
  baseline?: string | false;
  /** First record the current findings in `baseline`, and drop those that are gone. */
  updateBaseline?: boolean;
  /** First apply the safe fixes to the files on disk, and report what remains. */
  fix?: boolean;
}

export interface ExplainOptions extends CommonOptions {
  /** A model id, a prompt, or `path#function`. */
  target: string;
  /** Values for a function's inputs, by the names that the source gives them. */
  set?: Record<string, unknown>;
}

export interface RenderOptions extends CommonOptions {
  /** The model id. */
  model: string;
  /** Values for inputs, by the names that the source gives them or by their tails. */
  set?: Record<string, unknown>;
  /** The id of a request, or a unique part of one. Default: the likely main ones. */
  request?: string;
}

export interface DriftOptions extends MapOptions, RuleOptions {
  /** The git ref or the folder to compare with. */
  ref: string;
}

const isName = (value: unknown): boolean => typeof value === "string" && value !== "" && !value.includes("\0");
const NAME = ["a string that is not empty", isName] as const;
const NAMES = [
  "a list of strings, none empty",
  (value: unknown) => Array.isArray(value) && value.every(isName),
] as const;
const SWITCH = ["true or false", (value: unknown) => typeof value === "boolean"] as const;
const CALLBACK = ["a function", (value: unknown) => typeof value === "function"] as const;

const KINDS = {
  root: NAME,
  config: NAME,
  models: NAME,
  rev: NAME,
  since: NAME,
  baseline: ["a file, or false", (value: unknown) => value === false || isName(value)],
  target: NAME,
  model: NAME,
  request: NAME,
  ref: NAME,
  paths: NAMES,
  rules: NAMES,
  cache: SWITCH,
  staged: SWITCH,
  fix: SWITCH,
  updateBaseline: SWITCH,
  plugins: ["a list of files and rules", Array.isArray],
  set: ["an object", (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value)],
  onProgress: CALLBACK,
  onNotice: CALLBACK,
} as const;

type OptionName = keyof typeof KINDS;
const COMMON: readonly OptionName[] = ["root", "config", "models", "rev", "cache", "onProgress", "onNotice"];

/** Callers in plain JavaScript have no compiler to tell them of a mistyped option. */
export function checkOptions(options: unknown, optional: readonly OptionName[], required?: OptionName): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new PromptwireError('The options must be an object, such as { root: "." }.');
  }
  const names = [...COMMON, ...optional, ...(required ? [required] : [])];
  const unknown = Object.keys(options).find((name) => !names.includes(name as OptionName));
  if (unknown !== undefined) throw new PromptwireError(`Unknown option "${unknown}". Use ${names.join(", ")}.`);
  for (const name of names) {
    const value = (options as Record<string, unknown>)[name];
    const [wanted, fits] = KINDS[name];
    if ((value !== undefined || name === required) && !fits(value)) {
      throw new PromptwireError(`The option "${name}" must be ${wanted}.`);
    }
  }
}
