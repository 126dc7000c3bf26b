// https://geminicli.com/docs/extensions/
import type { Host } from "./host.js";

export const geminiCli: Host = {
  name: "Gemini CLI",
  replaces: [".gemini/system.md"],
  adds: ["GEMINI.md", ".gemini/styleguide.md"],
  onDemand: [".gemini/commands/", ".gemini/agents/"],
  bundle: { marker: "gemini-extension.json", onDemand: ["commands/", "agents/"] },
};
