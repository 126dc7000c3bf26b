import type { Role } from "./requests.js";
import type { Remark, Span } from "./span.js";

export type PromptKind = "file" | "constant" | "builder" | "component";
export type PromptStatus = "live" | "dead" | "convention";

/** `sent`: it flows into a request or a tool. `declared`: its place or name says so. `guessed`: only its wording does. */
export type Evidence = "sent" | "declared" | "guessed";

/** Why a prompt is not live. */
export interface Death {
  cause: "unnamed" | "only-comments" | "only-tests" | "unused-binding" | "dead-importer" | "unread-member";
  /** The comments, tests, bindings or dead importers that name the prompt. */
  evidence: Remark[];
  /** The dead module (`path`) or declaration (`path#name`) that holds or loads the prompt. */
  via?: string;
  /** The skill file that should name the prompt, for a file in a skill's folder. */
  skill?: string;
  /** The method that nothing calls, or the field that nothing reads. */
  member?: { name: string; span: Span; isMethod: boolean };
  /** Whether it is in an example, a documentation sample or a scratch script, where unused text is usual. */
  inSample?: boolean;
}

export interface Convention {
  host: string;
  /** What the host does with the file: `on-demand` is a command, skill or agent that a user or model calls up. */
  effect: "replaces" | "adds" | "on-demand";
}

export interface Prompt {
  /** The path, or `path#NAME` for text in source. */
  id: string;
  kind: PromptKind;
  /** The first line of a file; the name of a declaration. */
  span: Span;
  status: PromptStatus;
  evidence: Evidence;
  /** What it is sent as. Empty unless it is `sent`. */
  roles: Role[];
  /** The prompt's own words, with each run-time value as `‹name›`. Text that it takes from other prompts is left out. */
  text: string;
  /** For text in source, the source line of each line of `text`. */
  sourceLines?: number[];
  /** For text in source, the top-level declaration that holds it. */
  owner?: { name: string; span: Span };
  /** Production code, manifests and convention files that load the prompt. */
  loaders: Remark[];
  death?: Death;
  convention?: Convention;
}

/** An import or read of a prompt file that is not there. */
export interface MissingPrompt {
  span: Span;
  wanted: string;
  /** A file whose path differs from `wanted` only in letter case. */
  otherCase?: string;
  /** Whether the name is a member of a type, which the code may never be given. */
  isFromType?: boolean;
  /** Whether the code logs the failure and goes on. */
  isLogged?: boolean;
}

/** A `promptwire-ignore` comment. It covers the next line. */
export interface InlineSuppression {
  span: Span;
  rule: string;
  reason: string;
}
