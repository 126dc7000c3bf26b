// https://docs.windsurf.com/windsurf/cascade/memories
import type { Host } from "./host.js";

export const windsurf: Host = {
  name: "Windsurf",
  adds: [".windsurfrules", ".windsurf/rules/"],
  onDemand: [".windsurf/workflows/"],
};
