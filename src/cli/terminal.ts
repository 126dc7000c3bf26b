import type { TextOptions } from "../report/text/layout.js";
import type { Flags } from "./flags.js";

export interface Stream {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
}

/** The part of `process` that the commands use. */
export interface Terminal {
  stdout: Stream;
  stderr: Stream;
  env: Record<string, string | undefined>;
}

const DEFAULT_WIDTH = 120;
const LEAST_WIDTH = 60;

export function isInteractive(stream: Stream, { env }: Terminal): boolean {
  return stream.isTTY === true && env.TERM !== "dumb";
}

export function textOptions(flags: Flags, terminal: Terminal): TextOptions {
  const onScreen = flags.output === undefined && isInteractive(terminal.stdout, terminal);
  return {
    colour: flags.color ?? (onScreen && !terminal.env.NO_COLOR),
    width: Math.max(LEAST_WIDTH, (onScreen && terminal.stdout.columns) || DEFAULT_WIDTH),
    verbose: flags.verbose === true,
  };
}
