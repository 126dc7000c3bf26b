import type { Options } from "yargs";
import type { FailOn } from "../model/settings.js";

export type Format = "text" | "json" | "sarif" | "github" | "gitlab" | "markdown" | "html";

export const FAIL_ON: readonly FailOn[] = ["error", "warning", "note", "never"];

/** The flags of all commands, parsed and checked. */
export interface Flags {
  format: Format;
  output?: string;
  "fail-on"?: FailOn;
  rule?: string[];
  plugin?: string[];
  set?: string[];
  request?: string;
  root?: string;
  config?: string;
  models?: string;
  rev?: string;
  since?: string;
  staged?: boolean;
  baseline?: string | false;
  "update-baseline"?: boolean;
  fix?: boolean;
  diff?: boolean;
  stdio?: boolean;
  clientProcessId?: string;
  cache?: boolean;
  color?: boolean;
  quiet?: boolean;
  verbose?: boolean;
}

export type FlagName = keyof Flags;

function single(describe: string): Options {
  // The last one wins, so that a flag after `npm run lint --` overrides the script's own.
  const coerce = (value: unknown): unknown => (Array.isArray(value) ? value.at(-1) : value);
  return { type: "string", requiresArg: true, coerce, describe };
}

function repeatable(describe: string): Options {
  return { type: "string", array: true, requiresArg: true, describe };
}

function toggle(describe: string): Options {
  return { type: "boolean", describe };
}

export const FLAGS: Record<FlagName, Options> = {
  format: { ...single("Report format"), default: "text" },
  output: single("Write the report to this file, and a summary to stderr"),
  "fail-on": single("Lowest severity that gives exit 1: error, warning (default), note or never"),
  rule: repeatable("Run only this rule; repeatable"),
  plugin: repeatable("Load custom rules from this file; repeatable"),
  set: repeatable("Give an input a value, as name=value; repeatable"),
  request: single("Show the request with this id, or a unique part of it"),
  root: single("Analyse this folder as the whole repository"),
  config: single("Use this configuration file"),
  models: single("Use the model ids in this file instead of the built-in list"),
  rev: single("Analyse this commit, without checking it out"),
  since: single("Report only findings that the merge base with this ref does not have"),
  staged: toggle("Analyse the git index; report only findings that HEAD does not have"),
  baseline: single("Hide the findings recorded in this file; --no-baseline hides none"),
  "update-baseline": toggle("Record the current findings in the baseline"),
  fix: toggle("Apply the safe fixes, and report what remains"),
  diff: toggle("Show what --fix would change, and write nothing"),
  stdio: toggle("Speak on stdin and stdout, which is the default"),
  clientProcessId: single("End when this process does"),
  cache: toggle("Reuse earlier results; --no-cache turns it off"),
  color: toggle("Force colour; --no-color turns it off"),
  quiet: toggle("No progress or summary; check lists only findings that fail it"),
  verbose: toggle("Fold, shorten and leave out nothing"),
};

/** Which tree to analyse, and with what settings. */
export const ANALYSIS_FLAGS: readonly FlagName[] = ["root", "config", "models", "rev", "cache"];
/** Which rules to run, and what fails the run. */
export const RULE_FLAGS: readonly FlagName[] = ["fail-on", "rule", "plugin"];
