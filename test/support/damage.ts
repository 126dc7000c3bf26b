import fc from "fast-check";

const TOKEN = /[\w$]+|"(?:[^"\\\n]|\\.)*"|[=!]==|&&|\|\||\?\?|=>/g;
const SCRAPS = [
  ...["{", "}", "(", ")", "[", "]", "`", '"', "${", "/*", "\\", "<", "...", "\0", "\ud800", "\n<<<<<<< ours\n"],
  ...["undefined", "null", "this", "super", "__proto__", "constructor", "arguments", "0", "-1", "1e9", '""', "[]"],
  ...["({})", "/(/", "await", "yield", "return", "break", "continue", "&&", "||", "??", "!==", "in", "+"],
];

export interface Damage {
  kind: "truncate" | "cut" | "insert" | "drop-line" | "repeat-line" | "move-line" | "swap-token" | "replace-token";
  /** Places, as shares of the text. */
  at: number;
  other: number;
}

const share = fc.integer({ min: 0, max: 9999 }).map((value) => value / 10_000);

/** Damage to lines and tokens often leaves valid code, which gets further into the analyser than a syntax error does. */
export const damages = fc.array(
  fc.record<Damage>({
    kind: fc.constantFrom(
      ...(["truncate", "cut", "insert", "drop-line", "repeat-line", "move-line", "replace-token"] as const),
      ...Array<Damage["kind"]>(4).fill("swap-token"),
    ),
    at: fc.noBias(share),
    other: fc.noBias(share),
  }),
  { minLength: 1, maxLength: 3 },
);

export function damaged(text: string, { kind, at, other }: Damage): string {
  const pick = <Item>(items: Item[], place: number) => items[Math.floor(place * items.length)];
  const offset = Math.floor(at * text.length);
  if (kind === "truncate") return text.slice(0, offset);
  if (kind === "cut") return text.slice(0, offset) + text.slice(offset + Math.ceil(other * 40));
  if (kind === "insert") return text.slice(0, offset) + pick(SCRAPS, other) + text.slice(offset);
  if (kind.endsWith("line")) {
    const lines = text.split("\n");
    const taken = lines.splice(Math.floor(at * lines.length), 1);
    if (kind === "repeat-line") lines.splice(Math.floor(at * (lines.length + 1)), 0, ...taken, ...taken);
    if (kind === "move-line") lines.splice(Math.floor(other * lines.length), 0, ...taken);
    return lines.join("\n");
  }
  const tokens = [...text.matchAll(TOKEN)];
  const token = pick(tokens, at);
  if (!token) return text;
  const replacement = kind === "swap-token" ? pick(tokens, other)![0] : pick(SCRAPS, other);
  return text.slice(0, token.index) + replacement + text.slice(token.index + token[0].length);
}
