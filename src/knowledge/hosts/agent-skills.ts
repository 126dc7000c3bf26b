// https://agentskills.io/specification
import type { Host } from "./host.js";

export const agentSkills: Host = {
  name: "Agent Skills",
  onDemand: ["SKILL.md"],
};
