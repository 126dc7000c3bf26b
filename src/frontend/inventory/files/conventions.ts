import type { Convention } from "../../../model/prompt.js";

/**
 * The files that agent hosts load by their place, at any depth. A place that ends in `/` is a folder, and covers the
 * text files beneath it. The first row that matches decides.
 */
const CONVENTIONS: [host: string, effect: Convention["effect"], places: string[]][] = [
  ["Agent Skills", "on-demand", ["SKILL.md"]],
  ["Pi", "replaces", ["SYSTEM.md"]],
  ["Pi", "adds", ["APPEND_SYSTEM.md"]],
  [
    "Pi",
    "on-demand",
    [
      ".pi/prompts/",
      ".pi/skills/",
      ".pi/agents/",
      ".pi/commands/",
      ".omp/commands/",
      ".omp/agents/",
      ".omp/prompts/",
      ".omp/skills/",
    ],
  ],
  ["Claude Code", "adds", ["CLAUDE.md", "CLAUDE.local.md", ".claude/rules/"]],
  ["Claude Code", "replaces", [".claude/output-styles/"]],
  ["Claude Code", "on-demand", [".claude/commands/", ".claude/agents/", ".claude/skills/", ".claude/prompts/"]],
  ["opencode", "replaces", [".opencode/agent/", ".opencode/agents/", ".opencode/mode/", ".opencode/modes/"]],
  [
    "opencode",
    "on-demand",
    [".opencode/command/", ".opencode/commands/", ".opencode/skill/", ".opencode/skills/", ".opencode/prompts/"],
  ],
  ["opencode", "adds", [".opencode/rules/"]],
  ["Gemini CLI", "adds", ["GEMINI.md", ".gemini/styleguide.md"]],
  ["Gemini CLI", "replaces", [".gemini/system.md"]],
  ["Gemini CLI", "on-demand", [".gemini/commands/", ".gemini/agents/"]],
  ["Qwen Code", "adds", ["QWEN.md"]],
  ["Qwen Code", "on-demand", [".qwen/commands/", ".qwen/agents/"]],
  ["OpenClaw", "adds", ["SOUL.md"]],
  ["Codex", "on-demand", [".codex/prompts/", ".codex/skills/"]],
  ["Cursor", "adds", [".cursorrules", ".cursor/rules/", ".cursor/BUGBOT.md"]],
  ["Cursor", "on-demand", [".cursor/commands/", ".cursor/agents/", ".cursor/prompts/"]],
  ["GitHub Copilot", "adds", [".github/copilot-instructions.md", ".github/instructions/"]],
  ["GitHub Copilot", "on-demand", [".github/prompts/", ".github/agents/", ".github/chatmodes/", ".github/skills/"]],
  ["Continue", "adds", [".continuerules", ".continue/rules/"]],
  ["Continue", "on-demand", [".continue/prompts/", ".continue/agents/", ".continue/checks/"]],
  ["Cline", "on-demand", [".clinerules/workflows/", ".cline/workflows/", ".cline/agents/"]],
  ["Cline", "adds", [".clinerules", ".clinerules/", ".cline/rules/"]],
  ["Roo Code", "adds", [".roorules", ".roo/"]],
  ["Kilo Code", "adds", [".kilocode/", ".kilo/"]],
  ["Windsurf", "adds", [".windsurfrules", ".windsurf/rules/"]],
  ["Windsurf", "on-demand", [".windsurf/workflows/"]],
  ["Kiro", "adds", [".kiro/steering/"]],
  ["Amazon Q", "adds", [".amazonq/rules/"]],
  ["Junie", "adds", [".junie/guidelines.md"]],
  ["OpenHands", "on-demand", [".openhands/microagents/"]],
  ["Goose", "adds", [".goosehints"]],
  ["any agent", "adds", ["AGENTS.md", "AGENT.md", "AGENTS.override.md", ".agents/rules/", ".agent/rules/"]],
  [
    "any agent",
    "on-demand",
    [".agents/commands/", ".agents/prompts/", ".agents/workflows/", ".agent/workflows/", ".agents/skills/"],
  ],
];

const ROWS = CONVENTIONS.flatMap(([host, effect, places]) =>
  places.map((place) => ({ place: `/${place}`, host, effect })),
);
const FILE_NAMES = new Set(ROWS.map(({ place }) => place.slice(1)));
const HOST_FOLDER = /^(?:.*\/)?\.[\w-]+(?=\/)/;
/** Hosts that the table does not know tend to follow the same layout. */
const UNKNOWN_HOST = /(?:^|\/)\.([\w-]+)\/(rules|commands?|agents?|prompts?|skills?)\//;

/** Whether hosts load a file of this name wherever it stands. */
export function isConventionName(name: string): boolean {
  return FILE_NAMES.has(name);
}

/** For a file in a skill's folder, only the skill file itself is loaded by its place. */
export function conventionOf(path: string, inSkillFolder: boolean): Convention | undefined {
  const rooted = `/${path}`;
  const row = ROWS.find(({ place }) =>
    place.endsWith("/") ? !inSkillFolder && rooted.includes(place) : rooted.endsWith(place),
  );
  if (row) return { host: row.host, effect: row.effect };
  const [, host, folder] = (inSkillFolder ? null : UNKNOWN_HOST.exec(path)) ?? [];
  return host === undefined ? undefined : { host, effect: folder === "rules" ? "adds" : "on-demand" };
}

/** The `.claude`, `.github` or similar folder that a path lies in. */
export function hostFolderOf(path: string): string | undefined {
  return HOST_FOLDER.exec(path)?.[0];
}
