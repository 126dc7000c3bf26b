// https://code.visualstudio.com/docs/copilot/customization/overview
import type { Host } from "./host.js";

export const copilot: Host = {
  name: "GitHub Copilot",
  adds: [".github/copilot-instructions.md", ".github/instructions/"],
  onDemand: [".github/prompts/", ".github/agents/", ".github/chatmodes/", ".github/skills/"],
};
