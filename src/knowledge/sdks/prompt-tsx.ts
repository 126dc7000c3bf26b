import type { Sdk } from "./sdk.js";

export const promptTsx: Sdk = {
  packages: ["@vscode/prompt-tsx"],
  docs: "https://github.com/microsoft/vscode-prompt-tsx",
  elements: { SystemMessage: "system", UserMessage: "user", AssistantMessage: "assistant" },
};
