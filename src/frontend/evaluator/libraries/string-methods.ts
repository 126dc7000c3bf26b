import { ALWAYS } from "../../../logic/diagram.js";
import { applyMethod, PURE_METHODS, STRING_METHODS, UNKNOWN } from "../../../logic/operations.js";
import { isTractable } from "../../../logic/regex-cost.js";
import { literalTestsOf } from "../../../logic/regex-literals.js";
import { printTerm } from "../../../logic/terms.js";
import type { Comparison, Condition, Primitive, Term } from "../../../model/condition.js";
import type { TS } from "../../compiler.js";
import { type CallSite, siteOf } from "../core/calls.js";
import { distribute } from "../values/choices.js";
import { emit, isMessage } from "../state/emit.js";
import type { Machine } from "../state/machine.js";
import { callMethod } from "../core/methods.js";
import { scalarOf, stringOf, trim } from "../values/text.js";
import { atomic, termOf } from "../values/truth.js";
import {
  boolean,
  type Constant,
  constant,
  isString,
  listOf,
  object,
  type Pattern,
  promptsIn,
  tagged,
  type Text,
  text,
  type Value,
} from "../values/values.js";

const TYPICAL_ID_LENGTH = 64;
const SPLIT_LIMIT = 400;
const BLANKS = /^(?:\\[nrst]|[ ^$|+*?()[\]]|\{[\d,]+\})+$/;
const PADDING = new Set(["repeat", "padStart", "padEnd"]);

/** The JavaScript value, for what is fully known. */
export function plainOf(value: Value): unknown {
  if (value.kind === "constant") return value.value;
  if (value.kind === "text") return stringOf(value) ?? UNKNOWN;
  if (value.kind !== "regex") return UNKNOWN;
  try {
    return new RegExp(value.source, value.flags);
  } catch {
    return UNKNOWN;
  }
}

function fromPlain(m: Machine, plain: unknown, like: Constant): Value | undefined {
  if (plain === UNKNOWN) return undefined;
  if (!Array.isArray(plain)) return { ...like, value: plain as Primitive, offset: undefined };
  if (plain.length > SPLIT_LIMIT) return undefined;
  const parts = plain.map((part) => fromPlain(m, part, like)!);
  const { groups } = plain as RegExpExecArray;
  if (!groups) return listOf(m.frame, parts);
  const named = new Map(Object.entries(groups).map(([name, value]) => [name, constant(value)]));
  const fields = new Map<string, Value>([
    ...parts.map((part, index) => [String(index), part] as const),
    ["groups", object(m.frame, { fields: named })],
  ]);
  return object(m.frame, { fields });
}

export function stringTest(
  m: Machine,
  subject: Term,
  test: Comparison,
  needle: string,
  node: TS.Node,
  needleNode?: TS.Node,
): Condition {
  return needle === "" && test !== "equals" ? ALWAYS : atomic(m, { test, subject, needle }, node, needleNode);
}

/** `test`, `exec` and `match`. An expression with few matching words becomes their string tests, which the solver knows. */
export function matchRegex(m: Machine, pattern: Pattern, value: Value, method: string, node: TS.Node): Value {
  if (value.kind === "text")
    return distribute(m, scalarOf(m, value), (scalar) => matchRegex(m, pattern, scalar, method, node));
  const regex = termOf(pattern)!;
  if (value.kind === "constant") {
    const operands =
      method === "match"
        ? ([value.value, [plainOf(pattern)]] as const)
        : ([plainOf(pattern), [String(value.value)]] as const);
    return fromPlain(m, applyMethod(operands[0], method, operands[1]), constant("")) ?? m.unknown(node);
  }
  if (value.kind !== "runtime" || plainOf(pattern) === UNKNOWN) return m.unknown(node);
  if (!isTractable(pattern.source, pattern.flags, TYPICAL_ID_LENGTH)) {
    if (m.reach.follow !== "prompts")
      m.gap(pattern.node, "this regular expression can take too long to match, so it is not evaluated");
    return m.unknown(node, [value]);
  }
  const subject: Term = pattern.flags.includes("i")
    ? { op: "method", of: value.term, name: "toLowerCase", args: [] }
    : value.term;
  const literals = literalTestsOf(pattern.source, pattern.flags);
  const holds = literals
    ? m.logic.any(literals.map(({ test, needle }) => stringTest(m, subject, test, needle, node, pattern.node)))
    : atomic(
        m,
        { test: "truthy", subject: { op: "method", of: regex, name: "test", args: [value.term] } },
        node,
        pattern.node,
      );
  const source = `${printTerm(regex)}.test(${printTerm(value.term)})`;
  if ((m.logic.phraseOf(holds)?.size ?? 0) > 3 && m.frame.role !== "root")
    m.logic.name(holds, source, `!${source}`, { define: false });
  if (method === "test") return boolean(holds);
  const term: Term =
    method === "match"
      ? { op: "method", of: value.term, name: method, args: [regex] }
      : { op: "method", of: regex, name: method, args: [value.term] };
  return m.derived(term, node, { truthy: holds });
}

export function resultType(name: string): "string" | "array" | undefined {
  return STRING_METHODS.has(name) || name === "join" ? "string" : name === "split" ? "array" : undefined;
}

/** Text after a change that is not followed. A prompt in it still counts as output. */
function reworked(m: Machine, receiver: Value, name: string, { node, args }: CallSite): Value {
  const givesText = resultType(name) !== undefined || name === "slice" || PADDING.has(name);
  if (givesText && (m.reach.follow === "all" || promptsIn([receiver]).length > 0))
    emit(m, text([receiver], { refilled: true }), { node, destination: `${name}()` });
  return m.unknown(node, args, { type: resultType(name) });
}

export function callStringMethod(m: Machine, receiver: Constant | Text, name: string, site: CallSite): Value {
  const { node, args } = site;
  if (name === "toString" || name === "valueOf" || name === "text")
    return receiver.kind === "text" || args.length > 0 ? receiver : { ...receiver, value: String(receiver.value) };
  if (name.startsWith("trim") && receiver.kind === "text") return trim(receiver, name);
  if (name.startsWith("trim") && isString(receiver)) return (trim(text([receiver]), name) as Text).parts[0]!;
  if (name === "concat") return text([receiver, ...args]);
  const fork = args.findIndex(({ kind }) => kind === "choice");
  if (fork !== -1)
    return distribute(m, args[fork]!, (option) =>
      callStringMethod(m, receiver, name, siteOf(node, args.with(fork, option))),
    );
  const isRewording = receiver.kind === "text" && name.startsWith("replace") && isMessage(receiver, undefined);
  if (isRewording && args[0]?.kind === "regex" && BLANKS.test(args[0].source)) return receiver;
  const known = receiver.kind === "constant" ? receiver.value : stringOf(receiver);
  const [prompt] = promptsIn([receiver]);
  if (known === undefined && receiver.kind === "text") {
    // Prose keeps its segments through a `replace`, which may fill its slots.
    if (isRewording) return text([receiver], { refilled: true });
    return prompt === undefined && receiver.size < 8
      ? callMethod(m, scalarOf(m, receiver), name, site)
      : reworked(m, receiver, name, site);
  }
  const plainArgs = args.map(plainOf);
  if (
    typeof known === "string" &&
    PADDING.has(name) &&
    typeof plainArgs[0] === "number" &&
    plainArgs[0] >= 0 &&
    plainArgs[0] * known.length < 1000
  ) {
    return constant(
      name === "repeat"
        ? known.repeat(plainArgs[0])
        : known[name as "padEnd"](Math.min(plainArgs[0], 1000), plainArgs[1] as string),
    );
  }
  const result = fromPlain(
    m,
    applyMethod(known, name, plainArgs),
    receiver.kind === "constant" ? receiver : { ...constant(""), node },
  );
  if (result) return prompt === undefined ? result : tagged(result, prompt);
  const terms = args.map(termOf).filter((term) => term !== undefined);
  if (prompt !== undefined || !PURE_METHODS.has(name) || terms.length < args.length)
    return reworked(m, receiver, name, site);
  return m.derived({ op: "method", of: { op: "constant", value: known }, name, args: terms }, node, {
    type: resultType(name),
  });
}
