export type Severity = "error" | "warning" | "note";

export interface Suppression {
  rule: string;
  /** A path or a glob. */
  path: string;
  reason: string;
  /** Where the entry stands in the configuration file. */
  line: number;
  column: number;
}

/** The configuration, checked and with its defaults. */
export interface Settings {
  /** The file that it came from: relative to the root if inside it, else absolute. */
  source?: string;
  prompts: string[];
  entries: string[];
  ignore: string[];
  rules: Record<string, Severity | "off">;
  /** The ids to route: the built-in list or `--models`, and those of the `models` setting. */
  modelIds: string[];
  expect: Record<string, string>;
  upstreamNames: string[];
  suppress: Suppression[];
}
