// https://docs.aws.amazon.com/amazonq/latest/qdeveloper-ug/context-project-rules.html
import type { Host } from "./host.js";

export const amazonQ: Host = {
  name: "Amazon Q",
  adds: [".amazonq/rules/"],
};
