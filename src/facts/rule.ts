import type { Fix } from "../model/fix.js";
import type { Severity } from "../model/settings.js";
import type { Remark, Span } from "../model/span.js";
import type { Facts } from "./facts.js";

/** What a rule says about one defect. */
export interface Report {
  span: Span;
  /** What happens to the model, and why. */
  message: string;
  /** What to do. */
  help?: string;
  /** A few words to print under the span. */
  label?: string;
  details?: string[];
  related?: Remark[];
  witness?: string;
  /** A sentence on what happens to the witness. */
  example?: string;
  /** A phrase that names a cause shared with other findings, which then fold together in text. */
  cause?: string;
  /** Ways to mend it, the likeliest first. */
  fixes?: Fix[];
  /** Lowers this finding below the rule's severity. */
  severity?: Severity;
  /** What the defect is, without paths, lines or layout. The fingerprint is made of it. Default: the message. */
  identity?: string[];
  /** A name for the defect within its file that outlasts edits to `identity`, such as the prompt's name. */
  anchor?: string;
}

export interface Rule {
  id: string;
  severity: Severity;
  /** One line. */
  summary: string;
  /** The rule speaks only of changes since `facts.base`, so its silence does not make a suppression unused. */
  needsBase?: boolean;
  check(facts: Facts): Iterable<Report>;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}
