import { resolve } from "node:path";
import { PromptwireError } from "../model/errors.js";
import { visible, visibleBlock, withoutCiCommands } from "../report/visible.js";
import { parseArguments } from "./arguments.js";
import type { Outcome } from "./command.js";
import type { Flags } from "./flags.js";
import { progressLine } from "./progress.js";
import { isInteractive, textOptions, type Terminal } from "./terminal.js";

const EXIT_CLEAN = 0;
const EXIT_FINDINGS = 1;
export const EXIT_UNABLE = 2;

const HELP_WIDTH = 120;

/** Runs one command line and gives its exit code. It never throws. */
export async function run(args: readonly string[], terminal: Terminal): Promise<number> {
  const progress = progressLine(terminal.stderr);
  try {
    const request = await parseArguments(args, Math.min(terminal.stdout.columns || HELP_WIDTH, HELP_WIDTH));
    if ("text" in request) {
      terminal.stdout.write(request.text);
      return EXIT_CLEAN;
    }
    const { command, operands, flags } = request;
    refuseToOverwriteInput(flags);
    const { root, config, models, rev, cache } = flags;
    const onProgress = !flags.quiet && isInteractive(terminal.stderr, terminal) ? progress.show : undefined;
    const onNotice = (message: string): void => {
      progress.clear();
      terminal.stderr.write(withoutCiCommands(`promptwire: ${visible(message)}\n`));
    };
    const analysis = { root, config, models, rev, cache, onProgress, onNotice };
    const outcome = await command.run({ operands, flags, analysis, text: textOptions(flags, terminal) });
    progress.clear();
    await deliver(outcome, flags, terminal);
    return outcome.failed ? EXIT_FINDINGS : EXIT_CLEAN;
  } catch (error) {
    progress.clear();
    terminal.stderr.write(withoutCiCommands(`promptwire: ${visibleBlock(await complaint(error, terminal))}\n`));
    return EXIT_UNABLE;
  }
}

function refuseToOverwriteInput(flags: Flags): void {
  const { output } = flags;
  const isOutput = (file: string | false | undefined): boolean =>
    typeof file === "string" && output !== undefined && resolve(file) === resolve(output);
  const input = (["baseline", "config", "models"] as const).find((name) => isOutput(flags[name]));
  if (input)
    throw new PromptwireError(`--output names the same file as --${input}, and would overwrite it. Name another file.`);
}

async function deliver({ report, summary }: Outcome, { output, quiet }: Flags, terminal: Terminal): Promise<void> {
  if (output === undefined || output === "-") {
    terminal.stdout.write(report);
    return;
  }
  const { writeAtomically } = await import("../engine/storage/atomic-write.js");
  writeAtomically(output, report);
  if (!quiet) terminal.stderr.write(withoutCiCommands(`${visible(`${summary} Wrote ${output}.`)}\n`));
}

async function complaint(error: unknown, { env }: Terminal): Promise<string> {
  if (error instanceof PromptwireError) return error.message;
  // An unforeseen error may quote the analysed text.
  const { redact } = await import("../prose/secrets.js");
  if (env.PROMPTWIRE_DEBUG && error instanceof Error) return redact(error.stack ?? error.message);
  const cause = redact(error instanceof Error ? error.message : String(error)).split("\n")[0];
  return `internal error: ${cause}. This is a bug in promptwire; please report it, with the output under PROMPTWIRE_DEBUG=1.`;
}
