// https://docs.netlify.com/build/functions/get-started/
import type { Framework } from "./framework.js";

export const netlify: Framework = {
  name: "Netlify",
  packages: ["@netlify/functions", "@netlify/edge-functions"],
  markers: ["netlify"],
  entries: ["netlify/{functions,edge-functions}/{*,*/index}"],
};
