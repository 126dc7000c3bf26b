// https://www.serverless.com/framework/docs/providers/aws/guide/functions
import type { Framework } from "./framework.js";

export const serverless: Framework = {
  name: "Serverless Framework",
  packages: ["serverless"],
  markers: ["serverless"],
  setting: { files: ["serverless.*", "**/*.{yml,yaml}"], key: "handler", names: "function" },
};
