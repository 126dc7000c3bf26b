#!/usr/bin/env node
// The build makes one script of this and all that it imports, and puts src/launcher in its place to start that script.
import { isMainThread } from "node:worker_threads";
import { EXIT_UNABLE, run } from "./run.js";

// The language server analyses in threads of this same script.
if (isMainThread) runCommandLine();
else void import("../lsp/worker.js").then(({ answerQuestions }) => answerQuestions());

function runCommandLine(): void {
  // A reader that closes the pipe early, such as `head`, has had all it wants. The exit code still tells the result.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") return;
    process.stderr.write(`promptwire: cannot write the report (${error.message}). Use --output to name a file.\n`);
    process.exitCode = EXIT_UNABLE;
  });
  process.stderr.on("error", () => undefined);

  // Ctrl-C has no handler, since one would have to wait for the synchronous analysis to end.
  // The exit code is set and never forced, since `process.exit` drops output that a pipe has not yet taken.
  void run(process.argv.slice(2), process).then((exitCode) => (process.exitCode ??= exitCode));

  // Only a plugin can leave a promise rejected, or waiting for ever. Neither may pass for a clean run.
  process.on("unhandledRejection", () => giveUp("a plugin left a promise rejected"));
  process.on("beforeExit", () => process.exitCode === undefined && giveUp("a plugin never finished loading"));
}

function giveUp(cause: string): void {
  process.stderr.write(`promptwire: ${cause}. Fix the plugin, or run without it.\n`);
  process.exitCode = EXIT_UNABLE;
}
