// https://kiro.dev/docs/steering/
import type { Host } from "./host.js";

export const kiro: Host = {
  name: "Kiro",
  adds: [".kiro/steering/"],
};
