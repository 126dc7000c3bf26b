// https://developers.openai.com/codex/custom-prompts
import type { Host } from "./host.js";

export const codex: Host = {
  name: "Codex",
  onDemand: [".codex/prompts/", ".codex/skills/"],
};
