import type { Finding } from "../model/results.js";
import type { FailOn } from "../model/settings.js";
import type { TextOptions } from "../report/text/layout.js";
import { SEVERITIES } from "../report/wording.js";
import type { FlagName, Flags, Format } from "./flags.js";

/** The options that every call of the library takes. */
export interface AnalysisOptions extends Pick<Flags, "root" | "config" | "models" | "rev" | "cache"> {
  onProgress?: (message: string) => void;
  onNotice: (message: string) => void;
}

export interface Invocation {
  operands: string[];
  flags: Flags;
  analysis: AnalysisOptions;
  text: TextOptions;
}

export interface Outcome {
  report: string;
  /** One line, for stderr when the report goes to a file. */
  summary: string;
  /** Whether a finding is at or above `--fail-on`. */
  failed?: boolean;
}

interface Operand {
  name: string;
  occurs: "once" | "optional" | "any";
  meaning: string;
}

export interface Command {
  name: string;
  summary: string;
  operand?: Operand;
  /** It takes any number of paths after its operand. */
  takesPaths?: boolean;
  formats: readonly Format[];
  /** Besides those that every command takes. */
  flags: readonly FlagName[];
  examples: readonly string[];
  /** Imports what it needs when called, so that `--help` and a bad flag load none of it. */
  run(invocation: Invocation): Promise<Outcome>;
}

export function flagsOf(command: Command): FlagName[] {
  return ["format", "output", ...command.flags, "color", "quiet", "verbose"];
}

export function failing(findings: readonly Finding[], failOn: FailOn = "warning"): Finding[] {
  if (failOn === "never") return [];
  return findings.filter(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn));
}
