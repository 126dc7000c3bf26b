// https://docs.continue.dev/customize/deep-dives/rules
import type { Host } from "./host.js";

export const continueDev: Host = {
  name: "Continue",
  adds: [".continuerules", ".continue/rules/"],
  onDemand: [".continue/prompts/", ".continue/agents/", ".continue/checks/"],
};
