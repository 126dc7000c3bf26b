import type { Command, Invocation, Outcome } from "../command.js";

export const lspCommand: Command = {
  name: "lsp",
  summary: "Run a language server for an editor, on stdin and stdout",
  formats: ["text"],
  flags: ["stdio", "clientProcessId", "plugin", "root", "config", "models", "cache"],
  examples: ["lsp --stdio"],
  run,
};

/** The server listens on after this has returned, and ends the process itself. */
async function run({ flags: { root, config, models, cache, plugin: plugins } }: Invocation): Promise<Outcome> {
  const { serve } = await import("../../lsp/server.js");
  serve({ root, config, models, cache, plugins });
  return { report: "", summary: "Listening." };
}
