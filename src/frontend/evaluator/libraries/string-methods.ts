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
import { linesOf } from "./lines.js";
import { noteListedSlots } from "./templates/own-fillers.js";
import { callMethod } from "../core/methods.js";
import { interpolated, scalarOf, stringOf, trim } from "../values/text.js";
import { contains, sourceOf } from "../../syntax.js";
import { atomic, termOf, truth } from "../values/truth.js";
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
const FEW_LINES = 40;
const LONGEST_PADDING = 1000;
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

/** With the g or y flag, a pattern that outlives the call goes on from where it last matched. */
function keepsPosition({ flags, node: made }: Pattern, method: string, call: TS.Node): boolean {
  const isUsed = method === "match" ? flags.includes("y") && !flags.includes("g") : /[gy]/.test(flags);
  return isUsed && !contains(call, made);
}

export function matchRegex(m: Machine, pattern: Pattern, value: Value, method: string, node: TS.Node): Value {
  if (!keepsPosition(pattern, method, node)) return matchFromStart(m, pattern, value, method, node);
  const anywhere = matchFromStart(m, { ...pattern, flags: pattern.flags.replace(/[gy]/g, "") }, value, "test", node);
  const holds = m.logic.and(truth(m, anywhere), m.maybe(`${sourceOf(pattern.node, 32)}.lastIndex === 0`));
  return method === "test" ? boolean(holds) : m.unknown(node, [], { truthy: holds });
}

/** `test`, `exec` and `match`. An expression with few matching words becomes their string tests, which the solver knows. */
function matchFromStart(m: Machine, pattern: Pattern, value: Value, method: string, node: TS.Node): Value {
  if (value.kind === "text")
    return distribute(m, scalarOf(m, value), (scalar) => matchFromStart(m, pattern, scalar, method, node));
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
  const literals = pattern.flags.includes("y") ? undefined : literalTestsOf(pattern.source, pattern.flags);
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

/** `toString`, `valueOf`, and `text` of a file that was read. */
function asString(m: Machine, receiver: Constant | Text, name: string, { node, args }: CallSite): Value {
  if (receiver.kind === "text" || isString(receiver) || name === "valueOf") return receiver;
  return args.length > 0 ? m.unknown(node, [], { type: "string" }) : { ...receiver, value: String(receiver.value) };
}

function padded(known: string, name: string, [count, filler]: unknown[]): string | undefined {
  if (typeof count !== "number" || count < 0 || filler === UNKNOWN) return undefined;
  if (name === "repeat") return count * Math.max(known.length, 1) <= LONGEST_PADDING ? known.repeat(count) : undefined;
  return count <= LONGEST_PADDING ? known[name as "padEnd"](count, filler as string) : undefined;
}

export function callStringMethod(m: Machine, receiver: Constant | Text, name: string, site: CallSite): Value {
  const { node, args } = site;
  if (name === "toString" || name === "valueOf" || name === "text") return asString(m, receiver, name, site);
  if (name.startsWith("trim") && receiver.kind === "text") return trim(receiver, name);
  if (name.startsWith("trim") && isString(receiver)) return (trim(text([receiver]), name) as Text).parts[0]!;
  if (name === "concat")
    return text([
      receiver,
      ...args.map((part, index) => interpolated(m, part, (site.items[index]?.node ?? node) as TS.Expression)),
    ]);
  const fork = args.findIndex(({ kind }) => kind === "choice");
  if (fork !== -1)
    return distribute(m, args[fork]!, (option) =>
      callStringMethod(m, receiver, name, siteOf(node, args.with(fork, option))),
    );
  const isRewording = receiver.kind === "text" && name.startsWith("replace") && isMessage(receiver, undefined);
  if (isRewording && args[0]?.kind === "regex" && BLANKS.test(args[0].source)) return receiver;
  const known = receiver.kind === "constant" ? receiver.value : stringOf(receiver);
  const [prompt] = promptsIn([receiver]);
  const isLong = typeof known !== "string" || known.split("\n").length > FEW_LINES;
  if (name === "split" && prompt !== undefined && args[0] && stringOf(args[0]) === "\n" && isLong)
    return linesOf(m, receiver, node);
  if (known === undefined && receiver.kind === "text") {
    // Prose keeps its segments through a `replace`, which may fill its slots.
    if (isRewording) return text([receiver], { refilled: true });
    return prompt === undefined && receiver.size < 8
      ? callMethod(m, scalarOf(m, receiver), name, site)
      : reworked(m, receiver, name, site);
  }
  const plainArgs = args.map(plainOf);
  const padding = typeof known === "string" && PADDING.has(name) ? padded(known, name, plainArgs) : undefined;
  if (padding !== undefined) return prompt === undefined ? constant(padding) : tagged(constant(padding), prompt);
  const plain = applyMethod(known, name, plainArgs);
  if (name === "match") noteListedSlots(m, receiver, plain);
  const result = fromPlain(m, plain, receiver.kind === "constant" ? receiver : { ...constant(""), node });
  if (result) return prompt === undefined ? result : tagged(result, prompt);
  const terms = args.map(termOf).filter((term) => term !== undefined);
  if (prompt !== undefined || !PURE_METHODS.has(name) || terms.length < args.length)
    return reworked(m, receiver, name, site);
  return m.derived({ op: "method", of: { op: "constant", value: known }, name, args: terms }, node, {
    type: resultType(name),
  });
}
