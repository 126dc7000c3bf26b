// https://developers.cloudflare.com/pages/functions/routing/
import type { Framework } from "./framework.js";

export const cloudflarePages: Framework = {
  name: "Cloudflare Pages",
  packages: ["wrangler"],
  markers: ["wrangler"],
  entries: ["functions", "_worker"],
};
