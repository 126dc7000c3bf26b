// https://docs.convex.dev/functions
import type { Framework } from "./framework.js";

export const convex: Framework = {
  name: "Convex",
  packages: ["convex"],
  markers: ["convex"],
  entries: ["{,src/}convex/**"],
};
