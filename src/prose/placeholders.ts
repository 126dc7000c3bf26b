import { fenceReader } from "./fences.js";

export type SlotSyntax = "dollar-brace" | "triple-brace" | "double-brace" | "brace" | "dollar";

export interface Slot {
  /** As written: `{{ name }}`. */
  text: string;
  name: string;
  index: number;
  syntax: SlotSyntax;
  /** Inside a fenced block or inline code. */
  inCode: boolean;
}

const NAME = "[A-Za-z_]\\w{0,79}(?:[.-]\\w{1,80}){0,5}";
const PADDED_NAME = ` {0,2}(${NAME}) {0,2}`;

const SYNTAXES: [SlotSyntax, string][] = [
  ["dollar-brace", `\\$\\{${PADDED_NAME}\\}`],
  ["triple-brace", `\\{\\{\\{${PADDED_NAME}\\}\\}\\}`],
  // `${{ x }}` is a workflow expression.
  ["double-brace", `(?<![{$])\\{\\{${PADDED_NAME}\\}\\}`],
  // Not LaTeX, an escape, an import or a destructuring. With spaces inside, it is an object literal.
  ["brace", `\\{(?<!(?:[{$]|\\\\[A-Za-z]{0,12}|\\b(?:import|export|const|let|var) )\\{)(${NAME})\\}`],
  ["dollar", "(?<![\\w$])\\$([A-Z][A-Z0-9_]{0,79})(?!\\w)"],
];
const SLOT = new RegExp(SYNTAXES.map(([, pattern]) => pattern).join("|"), "g");
const LATE_FENCE = /^[^`]*: (`{3,}[^`\s]*)$/;
const TEMPLATE_KEYWORDS = new Set(["else", "this", "end"]);

/** The placeholders of a text, in order, whether or not anything fills them. */
export function findSlots(text: string): Slot[] {
  const slots: Slot[] = [];
  let code: [number, number][] | undefined;
  let nextCode = 0;
  for (const match of text.matchAll(SLOT)) {
    const found = SYNTAXES.findIndex((_, at) => match[at + 1] !== undefined);
    const [syntax, name] = [SYNTAXES[found]![0], match[found + 1]!];
    if (syntax === "double-brace" && TEMPLATE_KEYWORDS.has(name)) continue;
    code ??= codeStretches(text);
    while ((code[nextCode]?.[1] ?? Infinity) <= match.index) nextCode++;
    const inCode = (code[nextCode]?.[0] ?? Infinity) <= match.index;
    slots.push({ text: match[0], name, index: match.index, syntax, inCode });
  }
  return slots;
}

/** The syntax of a needle that is exactly one slot. */
export function syntaxOf(needle: string): SlotSyntax | undefined {
  const [slot] = findSlots(needle);
  return slot?.text === needle ? slot.syntax : undefined;
}

/** The offsets of fenced lines and inline code, in order. */
function codeStretches(text: string): [number, number][] {
  const stretches: [number, number][] = [];
  const isFenced = fenceReader();
  let offset = 0;
  for (const line of text.split("\n")) {
    // Prompts also open a block in the middle of a line: "Example: ```ts".
    const late = LATE_FENCE.exec(line)?.[1]?.length ?? 0;
    if (isFenced(line) || (late > 0 && isFenced(line.slice(-late))))
      stretches.push([offset + (late && line.length - late), offset + line.length]);
    else for (const [start, end] of inlineCode(line)) stretches.push([offset + start, offset + end]);
    offset += line.length + 1;
  }
  return stretches;
}

/** A run of backticks opens code that the next run of the same length closes. */
function* inlineCode(line: string): Generator<[number, number]> {
  if (!line.includes("`")) return;
  const runs = [...line.matchAll(/`+/g)];
  const lastOfLength = new Map(runs.map((run) => [run[0].length, run]));
  let open: RegExpExecArray | undefined;
  for (const run of runs) {
    if (!open) {
      if (lastOfLength.get(run[0].length) !== run) open = run;
    } else if (run[0].length === open[0].length) {
      yield [open.index, run.index];
      open = undefined;
    }
  }
}
