// https://docs.astro.build/en/basics/project-structure/
import type { Framework } from "./framework.js";

export const astro: Framework = {
  name: "Astro",
  packages: ["astro"],
  markers: ["astro.config"],
  entries: ["src/pages", "src/{middleware,actions}{,/index}", "src/{content.config,content/config}"],
};
