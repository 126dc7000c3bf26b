import { visible } from "../report/visible.js";
import type { Stream } from "./terminal.js";

export interface Progress {
  show: (message: string) => void;
  clear: () => void;
}

const QUIET_MILLISECONDS = 200;
const ERASE_LINE = "\r\u001b[K";

/** One line that rewrites itself, once a run has proved slow. It has no timer, which could not fire during analysis. */
export function progressLine(stream: Stream, now: () => number = Date.now): Progress {
  const started = now();
  let shown: string | undefined;
  return {
    show(message) {
      if (message === shown || now() - started < QUIET_MILLISECONDS) return;
      shown = message;
      // A line that wraps could not be erased.
      stream.write(ERASE_LINE + `${visible(message)}…`.slice(0, (stream.columns || 80) - 1));
    },
    clear() {
      if (shown !== undefined) stream.write(ERASE_LINE);
      shown = undefined;
    },
  };
}
