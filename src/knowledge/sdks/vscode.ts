import type { Sdk } from "./sdk.js";

export const vscode: Sdk = {
  packages: ["vscode"],
  docs: "https://code.visualstudio.com/api/extension-guides/ai/language-model",
  sending: [{ calls: [".sendRequest"], user: ["0"], tools: ["1.tools"] }],
  messages: { "LanguageModelChatMessage.User": "user", "LanguageModelChatMessage.Assistant": "assistant" },
};
