// https://cursor.com/docs/context/rules
import type { Host } from "./host.js";

export const cursor: Host = {
  name: "Cursor",
  adds: [".cursorrules", ".cursor/rules/", ".cursor/BUGBOT.md"],
  onDemand: [".cursor/commands/", ".cursor/agents/", ".cursor/prompts/"],
};
