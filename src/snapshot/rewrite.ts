import type { Edit } from "../model/fix.js";
import { offsetsIn } from "../model/positions.js";
import { byteOrder, decode, isLegacy } from "./decode.js";

interface Codec {
  /** Unlike `decode`, it keeps the byte order mark and the line ends. */
  read(bytes: Buffer): string;
  write(text: string): Buffer;
}

const plain = (encoding: BufferEncoding): Codec => ({
  read: (bytes) => bytes.toString(encoding),
  write: (text) => Buffer.from(text, encoding),
});

const BIG_ENDIAN: Codec = {
  read: (bytes) =>
    Buffer.from(bytes.subarray(0, bytes.length & ~1))
      .swap16()
      .toString("utf16le"),
  write: (text) => Buffer.from(text, "utf16le").swap16(),
};

function codecOf(bytes: Buffer): Codec {
  const order = byteOrder(bytes);
  if (order) return order === "little" ? plain("utf16le") : BIG_ENDIAN;
  // Windows-1252 has one character to a byte, as Latin-1 has.
  return plain(isLegacy(bytes) ? "latin1" : "utf8");
}

/** The text after edits; undefined if they overlap or lie outside it. New lines end as the text's first does. */
export function applyEdits(text: string, edits: readonly Edit[]): string | undefined {
  const mark = /^\ufeff*/.exec(text)![0];
  const body = text.slice(mark.length);
  const lineEnd = /\r\n?|\n/.exec(body)?.[0] ?? "\n";
  const offsetsOf = offsetsIn(body);
  const placed = edits.map((edit) => ({ offsets: offsetsOf(edit) ?? [-1, -1], text: edit.text }));
  let [result, done] = [mark, 0];
  for (const {
    offsets: [start, end],
    text: inserted,
  } of placed.sort((a, b) => a.offsets[0] - b.offsets[0])) {
    if (start < done) return undefined;
    result += body.slice(done, start) + inserted.replaceAll("\n", lineEnd);
    done = end;
  }
  return result + body.slice(done);
}

/** A file's bytes after edits to its text, in its own encoding. Undefined if any other byte would change. */
export function rewritten(bytes: Buffer, path: string, edits: readonly Edit[]): Buffer | undefined {
  const codec = codecOf(bytes);
  const [raw, before] = [codec.read(bytes), decode(bytes, path)];
  const edited = codec.write(raw).equals(bytes) ? applyEdits(raw, edits) : undefined;
  if (edited === undefined || !("text" in before)) return undefined;
  const result = codec.write(edited);
  const after = decode(result, path);
  return "text" in after && after.text === applyEdits(before.text, edits) ? result : undefined;
}
