// https://agents.md
import type { Host } from "./host.js";

export const anyAgent: Host = {
  name: "any agent",
  adds: ["AGENTS.md", "AGENT.md", "AGENTS.override.md", ".agents/rules/", ".agent/rules/"],
  onDemand: [".agents/commands/", ".agents/prompts/", ".agents/workflows/", ".agents/skills/", ".agent/workflows/"],
};
