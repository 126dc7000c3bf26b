// https://opencode.ai/docs/agents/
import type { Host } from "./host.js";

export const opencode: Host = {
  name: "opencode",
  replaces: [".opencode/agent/", ".opencode/agents/", ".opencode/mode/", ".opencode/modes/"],
  adds: [".opencode/rules/"],
  onDemand: [
    ".opencode/command/",
    ".opencode/commands/",
    ".opencode/skill/",
    ".opencode/skills/",
    ".opencode/prompts/",
  ],
};
