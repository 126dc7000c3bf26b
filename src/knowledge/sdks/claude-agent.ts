import type { Sdk } from "./sdk.js";

export const claudeAgent: Sdk = {
  packages: ["@anthropic-ai/claude-agent-sdk", "@anthropic-ai/claude-code"],
  docs: "https://platform.claude.com/docs/en/agent-sdk/typescript",
  sending: [
    {
      calls: ["query"],
      system: [
        "0.options.systemPrompt",
        "0.options.systemPrompt.prompt",
        "0.options.systemPrompt.append",
        "0.options.agents.*.prompt",
      ],
      user: ["0.prompt", "0.prompt.message"],
      model: ["0.options.model"],
    },
  ],
  tools: [{ calls: ["tool"], name: "0", description: ["1"], schema: ["2"] }],
};
