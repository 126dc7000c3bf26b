import type { Sdk } from "./sdk.js";

export const genkit: Sdk = {
  packages: ["genkit", "@genkit-ai/"],
  docs: "https://genkit.dev/docs/models/",
  sending: [
    {
      calls: [".generate", ".generateStream", ".definePrompt", ".chat"],
      system: ["0.system"],
      user: ["0", "0.prompt", "0.messages", "1"],
      tools: ["0.tools"],
      model: ["0.model"],
    },
  ],
  tools: [
    {
      calls: [".defineTool", ".dynamicTool"],
      name: "0.name",
      description: ["0.description"],
      schema: ["0.inputSchema"],
    },
  ],
};
