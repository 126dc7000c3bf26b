// https://vercel.com/docs/functions
import type { Framework } from "./framework.js";

export const vercel: Framework = {
  name: "Vercel Functions",
  packages: ["@vercel/node"],
  markers: ["vercel"],
  entries: ["api", "middleware"],
};
