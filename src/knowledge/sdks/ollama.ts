import type { Sdk } from "./sdk.js";

export const ollama: Sdk = {
  packages: ["ollama"],
  docs: "https://github.com/ollama/ollama-js",
  sending: [
    { calls: [".chat"], user: ["0.messages"], tools: ["0.tools"], model: ["0.model"] },
    { calls: [".generate"], system: ["0.system", "0.template"], user: ["0.prompt", "0.suffix"], model: ["0.model"] },
  ],
};
