import { type Constant, promptOf, text, type Value } from "./values.js";

/** Stands for a part whose characters are not known: a run-time value or a choice. */
export const HOLE = "\uFFFC";

export interface Leaf {
  value: Value;
  start: number;
  end: number;
  /** The innermost prompt that it is a part of. */
  prompt?: string;
}

export function charactersOf(leaf: Value): string {
  return leaf.kind === "constant" ? String(leaf.value) : HOLE;
}

/** A stretch of a constant, which still knows where it is written. */
export function cut(leaf: Constant, start: number, end?: number): Constant {
  return {
    ...leaf,
    value: String(leaf.value).slice(start, end),
    offset: leaf.offset === undefined ? undefined : leaf.offset + start,
  };
}

/** A text as one string, for work that takes no notice of how it was put together. */
export class FlatText {
  readonly leaves: Leaf[] = [];
  characters = "";

  constructor(value: Value) {
    this.add(value);
  }

  leafAt(index: number): Leaf | undefined {
    return this.leaves.find(({ start, end }) => start <= index && index < end);
  }

  /** The parts of a stretch, each marked with its prompt unless that is the given one. */
  slice(from: number, to: number, within: string | undefined, inChoice: (choice: Value) => Value): Value[] {
    return this.leaves.flatMap(({ value, start, end, prompt }) => {
      if (end <= from || to <= start || to <= from) return [];
      const part =
        value.kind === "constant"
          ? cut(value, Math.max(0, from - start), to - start)
          : value.kind === "choice"
            ? inChoice(value)
            : value;
      return [prompt === within ? part : text([part], { prompt })];
    });
  }

  private add(value: Value, outer?: string): void {
    const prompt = promptOf(value) ?? outer;
    if (value.kind === "text") return value.parts.forEach((part) => this.add(part, prompt));
    const start = this.characters.length;
    this.characters += charactersOf(value);
    this.leaves.push({ value, start, end: this.characters.length, prompt });
  }
}
