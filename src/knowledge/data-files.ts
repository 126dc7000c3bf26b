/** A data file that a host loads by its place, and the keys whose text it sends. */
export interface DataConvention {
  host: string;
  /** A glob from the root. */
  place: string;
  keys: string[];
  /** A file that must stand in a folder above, for a place that is too common to speak for itself. */
  marker?: string;
  /** A value that the host fills in before it sends the text. The group is its name. */
  expression?: RegExp;
}

export const DATA_CONVENTIONS: DataConvention[] = [
  // https://geminicli.com/docs/cli/custom-commands
  { host: "Gemini CLI", place: "**/.gemini/commands/**/*.toml", keys: ["prompt"] },
  { host: "Gemini CLI", place: "**/commands/**/*.toml", keys: ["prompt"], marker: "gemini-extension.json" },
  { host: "Qwen Code", place: "**/.qwen/commands/**/*.toml", keys: ["prompt"] },
  // https://developers.openai.com/codex/subagents
  { host: "Codex", place: "**/.codex/**/*.toml", keys: ["developer_instructions"] },
  { host: "Codex", place: "**/agents/openai.yaml", keys: ["default_prompt"], marker: "SKILL.md" },
  // https://github.com/anthropics/claude-code-action, https://github.com/actions/ai-inference
  {
    host: "GitHub Actions",
    place: ".github/{workflows,actions}/**/*.{yml,yaml}",
    keys: ["prompt", "direct_prompt", "system-prompt", "system_prompt", "custom_instructions"],
    expression: /\$\{\{\s*(.*?)\s*\}\}/g,
  },
];

// Keys are written in lower case without separators, and match at the end of a longer key.

/** Keys that hardly ever hold anything but a model's instructions. */
export const SYSTEM_KEYS = [
  "systemprompt",
  "sysprompt",
  "systemmessage",
  "systeminstruction",
  "systeminstructions",
  "systemtemplate",
  "developerinstructions",
  "custominstructions",
  "roledefinition",
  "userprompt",
  "prompttemplate",
];

/** Keys that also hold questions for a person, recipes and steps of installation. */
export const PROMPT_KEYS = ["prompt", "system", "instruction", "instructions", "persona", "preamble", "backstory"];

/** Keys that hold the body of whatever their object is. */
export const BODY_KEYS = ["content", "text", "template", "body", "user"];

/** The last word of keys whose text is shown to a person, or run. */
export const LABEL_KEYS = [
  ...["name", "title", "label", "description", "comment", "note", "notes", "help", "hint", "tooltip"],
  ...["example", "examples", "run", "script", "command", "changelog"],
];

/** Keys of a model's settings, which show what the prompts beside them are for. */
export const MODEL_KEYS = ["model", "llm", "temperature", "maxtokens", "tools"];

export const CHAT_ROLES = ["system", "developer", "user", "assistant"];

/** Folders of manuals, recordings and data sets. */
export const RECORD_FOLDERS = [
  ...["eval", "evals", "evaluation", "evaluations", "dataset", "datasets", "bench", "benchmark", "benchmarks"],
  ...[
    "cassettes",
    "recordings",
    "snapshots",
    "logs",
    "results",
    "reports",
    "traces",
    "transcripts",
    "sessions",
    "mocks",
  ],
  ...["doc", "docs", "documentation", "website", "blog"],
];

/** The last word before the extension of manifests, lockfiles, translations, schemas and recordings. */
export const RECORD_NAMES = [
  ...["package", "lock", "shrinkwrap", "tsconfig", "jsconfig", "manifest", "nls", "schema", "openapi", "swagger"],
  ...["eval", "evals", "dataset", "snapshot", "sample", "example", "results", "baseline"],
];
