import { isTractable } from "./regex-cost.js";

/** The result of an operation on values that are not known, or that would throw or take too long. */
export const UNKNOWN = Symbol("unknown");

/** Methods that give a string when called on one. */
export const STRING_METHODS = new Set(
  `toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase trim trimStart trimEnd trimLeft trimRight substring substr
   charAt replace replaceAll normalize`.split(/\s+/),
);

/** Methods of strings, arrays and regular expressions that depend on their operands alone and change nothing. */
export const PURE_METHODS = new Set([
  ...STRING_METHODS,
  ..."slice at concat includes startsWith endsWith indexOf lastIndexOf split join match search test exec charCodeAt".split(
    " ",
  ),
]);

const LONGEST_RESULT = 1_000_000;

// The operands are whatever the analysed code would have, so JavaScript's own coercions are the ones wanted.
const OPERATORS = new Map<string, (left: never, right: never) => unknown>(
  Object.entries({
    "+": (left: number, right: number) => left + right,
    "-": (left: number, right: number) => left - right,
    "*": (left: number, right: number) => left * right,
    "/": (left: number, right: number) => left / right,
    "%": (left: number, right: number) => left % right,
    "<": (left: number, right: number) => left < right,
    "===": (left: unknown, right: unknown) => left === right,
    // eslint-disable-next-line eqeqeq -- It is the operator being modelled.
    "==": (left: unknown, right: unknown) => left == right,
    ">=": (left: number, right: number) => left >= right,
    "??": (left: unknown, right: unknown) => left ?? right,
    typeof: (operand: unknown) => typeof operand,
    String: (operand: unknown) => String(operand),
    Number: (operand: unknown) => Number(operand),
    isNaN: (operand: number) => isNaN(operand),
    parseInt: (text: string, radix: number) => parseInt(text, radix),
    parseFloat: (text: string) => parseFloat(text),
  }),
);

export function isOperator(name: string): boolean {
  return OPERATORS.has(name);
}

export function applyOperator(name: string, args: readonly unknown[]): unknown {
  const operator = OPERATORS.get(name);
  return operator && !args.includes(UNKNOWN) ? operator(args[0] as never, args[1] as never) : UNKNOWN;
}

function isQuick(operands: readonly unknown[]): boolean {
  const pattern = operands.find((operand) => operand instanceof RegExp);
  const text = operands.find((operand) => typeof operand === "string");
  return !pattern || isTractable(pattern.source, pattern.flags, text?.length ?? 0);
}

export function applyMethod(receiver: unknown, name: string, args: readonly unknown[]): unknown {
  if (receiver === UNKNOWN || args.includes(UNKNOWN) || !PURE_METHODS.has(name)) return UNKNOWN;
  if (receiver === undefined || receiver === null) return undefined;
  try {
    const compiles = (name === "match" || name === "search") && typeof args[0] === "string";
    const operands = compiles ? [new RegExp(args[0] as string)] : args;
    if (!isQuick([receiver, ...operands])) return UNKNOWN;
    const method = (receiver as Record<string, unknown>)[name];
    const result: unknown = typeof method === "function" ? method.apply(receiver, operands) : UNKNOWN;
    return typeof result === "string" && result.length > LONGEST_RESULT ? UNKNOWN : result;
  } catch {
    return UNKNOWN;
  }
}

export function readField(owner: unknown, name: string): unknown {
  if (owner === UNKNOWN) return UNKNOWN;
  if (owner === undefined || owner === null) return undefined;
  if (Object.hasOwn(Object(owner) as object, name)) return (owner as Record<string, unknown>)[name];
  return /^\d+$/.test(name) ? undefined : UNKNOWN;
}
