// https://developer.chrome.com/docs/extensions/reference/manifest
// The scripts that a manifest.json names need no row, since any path in a manifest makes an entry.
import type { Framework } from "./framework.js";

export const browserExtension: Framework = {
  name: "Browser extension",
  packages: ["webextension-polyfill", "@types/chrome", "chrome-types", "@crxjs/vite-plugin"],
  entries: ["{,src/}{background,content,popup,options,sidepanel,devtools}{,/index}"],
};
