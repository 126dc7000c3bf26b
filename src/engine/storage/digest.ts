import { createHash } from "node:crypto";

/** The SHA-256 of the text, in hexadecimal. */
export function digest(text: string | Uint8Array): string {
  return createHash("sha256").update(text).digest("hex");
}
