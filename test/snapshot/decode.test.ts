import fc from "fast-check";
import { expect, test } from "vitest";
import { decode } from "../../src/snapshot/decode.js";

const TEXT = "You are a café’s agent.\nAnswer in 日本語 🙂\n";
const utf16 = (text: string) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${TEXT}`)],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["CR", Buffer.from(TEXT.replaceAll("\n", "\r"))],
  ["UTF-16 LE with CRLF", utf16(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`)],
  ["UTF-16 BE", utf16(`\ufeff${TEXT}`).swap16()],
  ["UTF-16 LE without a BOM", utf16(TEXT)],
  ["UTF-16 BE without a BOM", utf16(TEXT).swap16()],
  ["UTF-16 with an odd last byte", Buffer.concat([utf16(`\ufeff${TEXT}`).swap16(), Buffer.of(10)])],
])("%s gives the plain text", (_, bytes) => {
  expect(decode(bytes, "a.txt")).toEqual({ text: TEXT });
});

test("Windows-1252 keeps its letters and punctuation", () => {
  expect(decode(Buffer.from("caf\xe9\x92s \x80 \x93menu\x94", "latin1"), "a.txt")).toEqual({ text: "café’s € “menu”" });
});

test("one bad byte spoils only itself", () => {
  expect(decode(Buffer.concat([Buffer.from("é"), Buffer.of(0xff, 97)]), "a.txt")).toEqual({ text: "é\ufffda" });
});

test("a NUL makes a file binary, unless it is source that is otherwise sound", () => {
  const text = 'import prompt from "./a.txt";\nconst separator = "\0";\n';
  expect(decode(Buffer.from(text), "a.txt")).toEqual({ unreadable: "binary" });
  expect(decode(Buffer.from(text), "a.ts")).toEqual({ text });
  expect(decode(Buffer.from([0x47, 0x40, 0, 0x10, 0, 0xb0, 0xff, 0xff]), "video.ts")).toEqual({ unreadable: "binary" });
});

test("a Git LFS pointer is not the file's text", () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 9\n`;
  expect(decode(Buffer.from(pointer), "a.txt")).toEqual({ unreadable: "absent" });
});

test("any bytes give text without carriage returns, or are binary", () => {
  const mark = fc.constantFrom<number[]>([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  fc.assert(
    fc.property(mark, fc.uint8Array({ maxLength: 60 }), (start, rest) => {
      const content = decode(Buffer.from([...start, ...rest]), "a.txt");
      return "text" in content ? !/\r|^\ufeff/.test(content.text) : content.unreadable === "binary";
    }),
    { seed: 1, numRuns: 1000 },
  );
});
