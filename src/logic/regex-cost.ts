import { type AST, parseRegExpLiteral } from "@eslint-community/regexpp";

/** How a backtracking match can grow: as `factor * length ** degree`. */
interface Growth {
  degree: number;
  factor: number;
}

const STEP_LIMIT = 3e8;
const FEW_REPEATS = 3;
const SAMPLES = [...Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)), "é", "中"];
const characterSets = new Map<string, bigint>();
const growths = new Map<string, Growth>();

export function parseRegex(source: string, flags: string): AST.RegExpLiteral | undefined {
  try {
    return parseRegExpLiteral(`/${source}/${flags}`);
  } catch {
    return undefined;
  }
}

function partWays(first = "", second = ""): boolean {
  return !first.startsWith(second) && !second.startsWith(first);
}

/** Counts the places where the next character does not settle which way to go. */
class Ambiguities implements Growth {
  degree = 0;
  factor = 1;
  /** The degree of the costliest lookaround. They are never backtracked into, so they do not multiply each other. */
  lookaround = 0;

  constructor(private readonly flags: string) {}

  /** Walks alternatives that `follow` may come after, and gives the characters that they can start with. */
  alternatives(alternatives: AST.Alternative[], follow: bigint, repeats: number): bigint {
    const before: Growth = { degree: this.degree, factor: this.factor };
    const worst = { ...before };
    const words = alternatives.map((alternative) => this.wordOf(alternative));
    const firsts: bigint[] = [];
    let ways = 1;
    // Only one alternative is tried at a time, so the costliest one counts.
    for (const [index, { elements }] of alternatives.entries()) {
      Object.assign(this, before);
      const first = elements.reduceRight((next, element) => this.element(element, next, repeats), follow);
      if (firsts.some((other, at) => first & other && !partWays(words[at], words[index]))) ways += 1;
      firsts.push(first);
      worst.degree = Math.max(worst.degree, this.degree);
      worst.factor = Math.max(worst.factor, this.factor);
    }
    Object.assign(this, worst);
    if (ways > 1) this.fork(repeats, ways);
    return firsts.reduce((starts, first) => starts | first, 0n);
  }

  /** The plain characters that an alternative starts with. */
  private wordOf({ elements }: AST.Alternative): string {
    let word = "";
    for (const element of elements) {
      if (element.type !== "Character" || element.value > 127) break;
      word += String.fromCharCode(element.value);
    }
    return this.flags.includes("i") ? word.toLowerCase() : word;
  }

  private fork(repeats: number, ways: number): void {
    if (ways === Infinity && repeats <= FEW_REPEATS) this.degree += repeats;
    else this.factor *= ways ** repeats;
  }

  private element(element: AST.Element, follow: bigint, repeats: number, probing = false): bigint {
    switch (element.type) {
      case "Quantifier": {
        const first = new Ambiguities(this.flags).element(element.element, 0n, 1, true);
        if (!probing) this.element(element.element, element.max > 1 ? first | follow : follow, repeats * element.max);
        if (element.min < element.max && first & follow) this.fork(repeats, element.max - element.min + 1);
        return element.min === 0 ? first | follow : first | (this.canBeEmpty(element.element) ? follow : 0n);
      }
      case "Group":
      case "CapturingGroup":
        if (!probing) return this.alternatives(element.alternatives, follow, repeats);
        return element.alternatives.reduce(
          (starts, { elements }) =>
            starts | elements.reduceRight((next, inner) => this.element(inner, next, 1, true), follow),
          0n,
        );
      case "Assertion":
        if (!probing && "alternatives" in element) {
          const inner = new Ambiguities(this.flags);
          inner.alternatives(element.alternatives, 0n, 1);
          this.factor *= inner.factor;
          this.lookaround = Math.max(
            this.lookaround,
            inner.degree + inner.lookaround + Number(/[*+{]/.test(element.raw)),
          );
        }
        return follow;
      case "Backreference":
        return -1n;
      default:
        return this.charactersOf(element);
    }
  }

  private canBeEmpty(element: AST.Element): boolean {
    if (element.type === "Quantifier") return element.min === 0 || this.canBeEmpty(element.element);
    if (element.type !== "Group" && element.type !== "CapturingGroup") return element.type === "Assertion";
    return element.alternatives.some(({ elements }) => elements.every((inner) => this.canBeEmpty(inner)));
  }

  /** A bit for each sample character; all characters outside ASCII share the last two. */
  private charactersOf(element: AST.Element): bigint {
    const key = `${this.flags}/${element.raw}`;
    if (!characterSets.has(key)) characterSets.set(key, this.sample(element));
    return characterSets.get(key)!;
  }

  private sample(element: AST.Element): bigint {
    const pattern = new RegExp(element.raw, this.flags.replace(/[gy]/g, ""));
    const bits = SAMPLES.reduce((sum, sample, index) => (pattern.test(sample) ? sum | (1n << BigInt(index)) : sum), 0n);
    return bits === 0n || /[^\0-\x7f]|\\[upP]/.test(element.raw) ? bits | (3n << 128n) : bits;
  }
}

function measure(source: string, flags: string): Growth {
  const literal = parseRegex(source, flags);
  const found = new Ambiguities(flags);
  try {
    if (literal) found.alternatives(literal.pattern.alternatives, 0n, 1);
  } catch {
    return { degree: 0, factor: Infinity };
  }
  return { degree: found.degree + found.lookaround + 1, factor: literal ? found.factor : Infinity };
}

/** Whether matching is sure to end quickly on any text of that length. */
export function isTractable(source: string, flags: string, length: number): boolean {
  const key = `${flags}/${source}`;
  let growth = growths.get(key);
  if (!growth) growths.set(key, (growth = measure(source, flags)));
  return growth.factor * Math.max(length, 2) ** growth.degree <= STEP_LIMIT;
}
