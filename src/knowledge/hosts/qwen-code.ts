// https://qwenlm.github.io/qwen-code-docs/
import type { Host } from "./host.js";

export const qwenCode: Host = {
  name: "Qwen Code",
  adds: ["QWEN.md"],
  onDemand: [".qwen/commands/", ".qwen/agents/"],
};
