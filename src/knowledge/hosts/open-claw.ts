// https://docs.openclaw.ai/concepts/agent-workspace
import type { Host } from "./host.js";

export const openClaw: Host = {
  name: "OpenClaw",
  adds: ["SOUL.md"],
  bundle: {
    marker: "SOUL.md",
    adds: ["TOOLS.md", "IDENTITY.md", "USER.md", "HEARTBEAT.md", "BOOTSTRAP.md", "MEMORY.md"],
    onDemand: ["BOOT.md"],
  },
};
