// https://www.jetbrains.com/help/junie/customize-guidelines.html
import type { Host } from "./host.js";

export const junie: Host = {
  name: "Junie",
  adds: [".junie/guidelines.md"],
};
