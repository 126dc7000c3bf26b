// https://trigger.dev/docs/config/config-file
import type { Framework } from "./framework.js";

export const triggerDev: Framework = {
  name: "Trigger.dev",
  packages: ["@trigger.dev/sdk"],
  markers: ["trigger.config"],
  entries: ["**/trigger/**"],
  setting: { files: ["trigger.config.*"], key: "dirs", names: "folders" },
};
