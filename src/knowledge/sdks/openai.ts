import type { Sdk } from "./sdk.js";

export const openai: Sdk = {
  packages: ["openai"],
  docs: "https://platform.openai.com/docs/api-reference",
  sending: [
    {
      calls: ["completions.create", "completions.parse", "completions.stream", "completions.runTools"],
      user: ["0.messages", "0.prompt"],
      tools: ["0.tools", "0.functions"],
      model: ["0.model"],
    },
    {
      calls: ["responses.create", "responses.parse", "responses.stream"],
      system: ["0.instructions"],
      user: ["0.input"],
      tools: ["0.tools"],
      model: ["0.model"],
    },
  ],
};
