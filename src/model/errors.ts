/** Bad input. The message names the cause and the remedy, and is shown without a stack trace. */
export class PromptwireError extends Error {
  override readonly name = "PromptwireError";
}

/** The reason of a gap that an unexpected exception left. */
export function faultOf(error: unknown): string {
  return `promptwire failed on it, which is a bug (${String(error)})`;
}
