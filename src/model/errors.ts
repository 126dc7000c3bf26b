/** Bad input. The message names the cause and the remedy, and is shown without a stack trace. */
export class PromptwireError extends Error {
  override readonly name = "PromptwireError";
}
