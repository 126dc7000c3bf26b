// https://docs.openhands.dev
import type { Host } from "./host.js";

export const openHands: Host = {
  name: "OpenHands",
  onDemand: [".openhands/microagents/"],
};
