import { isAscii, isUtf8 } from "node:buffer";
import type { FileContent } from "../model/snapshot.js";

/** No file is read beyond this size. The analyser applies its own, lower limits. */
export const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** As much as git looks at to call a file binary. */
const SAMPLE_BYTES = 8000;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\n/;

/** The text of a file in any encoding that editors save, without a byte order mark and with `\n` line ends. */
export function decode(bytes: Buffer, path: string): FileContent {
  const text = decodeUtf16(bytes) ?? decodeBytes(bytes);
  if (isBinary(text.slice(0, SAMPLE_BYTES), path)) return { unreadable: "binary" };
  if (text.length < 1024 && LFS_POINTER.test(text)) return { unreadable: "absent" };
  return { text: text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text };
}

function decodeUtf16(bytes: Buffer): string | undefined {
  const order = byteOrder(bytes);
  if (!order) return undefined;
  const whole = bytes.subarray(0, bytes.length & ~1);
  return (order === "little" ? whole : Buffer.from(whole).swap16()).toString("utf16le").replace(/^\ufeff+/, "");
}

export function byteOrder(bytes: Buffer): "little" | "big" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "little";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "big";
  // Without a mark, UTF-16 shows as printable ASCII with a zero in every other byte.
  if (bytes.length < 16 || (bytes[0] !== 0 && bytes[1] !== 0)) return undefined;
  const start = bytes.toString("latin1", 0, 16);
  if (/^(?:[\s!-~]\0){8}$/.test(start)) return "little";
  return /^(?:\0[\s!-~]){8}$/.test(start) ? "big" : undefined;
}

/** Damaged UTF-8 still has sound characters beyond ASCII. A file in Windows' legacy encoding has none. */
export function isLegacy(bytes: Buffer): boolean {
  return !isUtf8(bytes) && !/[\u0080-\ufffc]/.test(bytes.toString("utf8"));
}

function decodeBytes(bytes: Buffer): string {
  if (isAscii(bytes)) return bytes.toString("latin1");
  if (!isLegacy(bytes)) return bytes.toString("utf8").replace(/^\ufeff+/, "");
  // Without `stream`, some Node versions take a shortcut that decodes Latin-1 and loses curly quotes.
  return new TextDecoder("windows-1252").decode(bytes, { stream: true });
}

function isBinary(sample: string, path: string): boolean {
  if (!sample.includes("\0")) return false;
  // Real source sometimes holds a raw NUL in a string, and dropping the file would make its prompts look dead.
  return !SCRIPT.test(path) || sample.split(/[\0\ufffd]/).length - 1 > sample.length / 20;
}
