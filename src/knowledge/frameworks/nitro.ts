// https://nitro.build/guide/routing
import type { Framework } from "./framework.js";

export const nitro: Framework = {
  name: "Nitro",
  packages: ["nitropack", "nitro"],
  markers: ["nitro.config"],
  entries: ["{,server/}{api,routes,middleware,plugins,tasks}/**"],
  autoImports: ["{,server/}utils/**"],
};
