// https://code.claude.com/docs/en/plugins-reference
import type { Host } from "./host.js";

export const claudeCode: Host = {
  name: "Claude Code",
  replaces: [".claude/output-styles/"],
  adds: ["CLAUDE.md", "CLAUDE.local.md", ".claude/rules/"],
  onDemand: [".claude/commands/", ".claude/agents/", ".claude/skills/", ".claude/prompts/"],
  bundle: { marker: ".claude-plugin/plugin.json", replaces: ["output-styles/"], onDemand: ["commands/", "agents/"] },
};
