import type { Sdk } from "./sdk.js";

export const opencode: Sdk = {
  packages: ["@opencode-ai/sdk", "@opencode-ai/plugin"],
  docs: "https://opencode.ai/docs/sdk/",
  sending: [
    {
      calls: ["session.prompt", "session.promptAsync"],
      system: ["0.body.system", "0.system"],
      user: ["0.body.parts", "0.parts"],
      model: ["0.body.model", "0.model"],
    },
  ],
};
