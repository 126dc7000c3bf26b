import {
  COUNTERS,
  DATE_FUNCTIONS,
  DATE_LIBRARIES,
  type DateLibrary,
  RANDOM_SOURCES,
} from "../../../knowledge/clocks.js";
import { oneOf } from "../../../knowledge/words.js";
import { applyMethod, applyOperator, UNKNOWN } from "../../../logic/operations.js";
import { ts, type TS } from "../../compiler.js";
import { contains, isFunction, sourceOf } from "../../syntax.js";
import type { CallSite } from "../core/calls.js";
import type { Machine } from "../state/machine.js";
import { stringOf } from "../values/text.js";
import { listOf, type Runtime, type Value } from "../values/values.js";
import { plainOf } from "./string-methods.js";

type Changing = NonNullable<Runtime["changing"]>;

/** A value made from the clock, as it would be at two moments of one day. It changes if the two differ. */
interface Reading extends Changing {
  samples: unknown[];
  /** Where the clock is read. */
  origin: TS.Node;
  library?: DateLibrary;
}

const MOMENTS = [Date.UTC(2001, 1, 3, 8, 11, 12, 345), Date.UTC(2001, 1, 3, 15, 47, 58, 901)];
const RANDOM = new RegExp(`(?:^|[./])${oneOf(RANDOM_SOURCES)}$`);
const DATE_FUNCTION = new RegExp(`^${oneOf(DATE_FUNCTIONS.packages)}[./](?:.*\\.)?(\\w+)$`);
const ROUNDING = /^Math\.(floor|round|ceil|trunc)$/;
const UNIVERSAL = /UTC|ISO|JSON|^getTime$|^valueOf$/;

function readingOf(value: Value | undefined): Reading | undefined {
  return value?.kind === "runtime" && value.changing && "samples" in value.changing
    ? (value.changing as Reading)
    : undefined;
}

export function originOf(changing: Changing): TS.Node {
  return "origin" in changing ? (changing as Reading).origin : changing.node;
}

function present(node: TS.Node, samples: unknown[] = MOMENTS.map((it) => new Date(it))): Reading {
  return { kind: "clock", node, origin: node, samples };
}

/** The reading after an operation, unless that leaves a value which stays the same all day. */
function after(
  reading: Reading,
  node: TS.Node,
  operate: (sample: never, index: number) => unknown,
): Reading | undefined {
  const samples = reading.samples.map((sample, index) => operate(sample as never, index));
  const [first, second] = samples;
  const isShown = (sample: unknown): boolean => typeof sample === "number" || typeof sample === "string";
  const isDate = first instanceof Date && !Number.isNaN(first.getTime());
  if (!isDate && (!isShown(first) || !isShown(second) || Object.is(first, second))) return undefined;
  // A helper that pads a number says less about the time than the getter that it was given.
  const isHere = ts.findAncestor(node, isFunction) === ts.findAncestor(reading.node, isFunction);
  const isPlace = reading.samples[0] instanceof Date || isHere || contains(node, reading.node);
  return { ...reading, samples, node: isPlace ? node : reading.node, library: isDate ? reading.library : undefined };
}

function valueOf(m: Machine, node: TS.Node, changing: Changing | undefined): Runtime {
  return m.unknown(node, [], { changing });
}

/** The options of `Intl` that are known. The zone and the language do not bear on whether a time is shown. */
function optionsOf(value: Value | undefined): object | undefined {
  if (!value || value.kind === "constant") return {};
  if (value.kind !== "object" || value.rest) return undefined;
  const known = [...value.fields].flatMap(([name, option]) =>
    name === "timeZone" || plainOf(option) === UNKNOWN ? [] : [[name, plainOf(option)] as const],
  );
  return Object.fromEntries(known);
}

function orUnknown(compute: () => unknown): unknown {
  try {
    return compute();
  } catch {
    return UNKNOWN;
  }
}

function callOnSample(sample: unknown, name: string, args: Value[]): unknown {
  const call = (owner: unknown, operands: unknown[]): unknown =>
    orUnknown(() => (owner as Record<string, (...all: unknown[]) => unknown>)[name]!(...operands));
  if (sample instanceof Date) {
    if (!/^(?:get|to|valueOf)/.test(name) || name === "getTimezoneOffset") return UNKNOWN;
    // The same figures on every machine, whatever its zone.
    const date = new Date(sample.getTime() + (UNIVERSAL.test(name) ? 0 : sample.getTimezoneOffset() * 60_000));
    const options = optionsOf(args[1]);
    return options ? call(date, name.startsWith("toLocale") ? ["en-US", options] : []) : UNKNOWN;
  }
  if (name === "padStart" || name === "padEnd" || name === "toLocaleString") return String(sample).padStart(2, "0");
  const operands = args.map(plainOf);
  return /^to(?:String|Fixed)$/.test(name) ? call(sample, operands) : applyMethod(sample, name, operands);
}

function patternShowsTime({ timeLetters }: DateLibrary, pattern: string): boolean {
  const letters = pattern.replace(/\[[^\]]*\]|'[^']*'/g, "");
  return timeLetters.some((letter) => letters.includes(letter));
}

function afterLibraryCall(
  reading: Reading,
  library: DateLibrary,
  name: string,
  { node, args }: CallSite,
): Reading | undefined {
  if (library.keeps.includes(name)) return { ...reading, node };
  const patterns = args.filter((argument) => !readingOf(argument) && argument.kind !== "object");
  const pattern = patterns.length > 0 ? (stringOf(patterns.at(-1)!) ?? "") : undefined;
  const isDateOnly = args.some((it) => it.kind === "object" && it.fields.has("representation"));
  const isPreset =
    name === "toLocaleString" && args.some((it) => it.kind === "runtime" && it.external?.includes("TIME"));
  const showsTime = library.formats.includes(name)
    ? pattern === undefined || patternShowsTime(library, pattern)
    : isPreset || (library.showsTime.includes(name) && !isDateOnly);
  if (!showsTime) return undefined;
  if (/to(?:JS)?Date$/.test(name)) return { ...reading, node, library: undefined };
  return after(reading, node, (date: Date) => (/^(?:to|format)/.test(name) ? date.toISOString() : date.getTime()));
}

/** What a method leaves of a clock or a random value: a date alone stays the same all day. */
export function callOnChanging(m: Machine, receiver: Runtime, name: string, site: CallSite): Value {
  const { node, args } = site;
  const reading = readingOf(receiver);
  if (!reading) return valueOf(m, node, /includes|With$/.test(name) ? undefined : { ...receiver.changing!, node });
  if (reading.library) return valueOf(m, node, afterLibraryCall(reading, reading.library, name, site));
  const results = reading.samples.map((sample) => callOnSample(sample, name, args));
  const valueFor = (pick: (result: unknown) => unknown): Value =>
    valueOf(
      m,
      node,
      after(reading, node, (_, index) => pick(results[index])),
    );
  if (!results.every(Array.isArray)) return valueFor((result) => result);
  const parts = results[0]!.map((_, at) => valueFor((result) => (result as unknown[])[at]));
  return listOf(m.frame, parts);
}

/** The same after arithmetic. */
export function changingAfterOperator(name: string, [left, right]: Value[], node: TS.Node): Runtime["changing"] {
  const reading = readingOf(left);
  if (!reading) return left?.kind === "runtime" && left.changing && name === "*" ? { kind: "random", node } : undefined;
  if (name === "String" && typeof reading.samples[0] !== "number") return reading;
  const operand = right ? plainOf(right) : undefined;
  return after(reading, node, (sample) => applyOperator(name, [sample, operand]));
}

function dateFormat(m: Machine, { node, args }: CallSite): Value {
  const options = optionsOf(args[1]);
  const format = (date: Date): unknown =>
    orUnknown(() => new Intl.DateTimeFormat("en-US", { ...options, timeZone: "UTC" }).format(date));
  return m.unknown(node, [], {
    library: {
      method(_, name, { node: call, args: [date] }) {
        const reading = date ? readingOf(date) : present(call);
        return name === "format" && reading && options ? valueOf(m, call, after(reading, call, format)) : undefined;
      },
    },
  });
}

/** A call or a `new` that reads the clock, works on such a reading, or gives a random value. Undefined for any other. */
export function callClock(m: Machine, name: string, site: CallSite): Value | undefined {
  const { node, args } = site;
  const [first] = args;
  const given = readingOf(first);
  if (RANDOM.test(name)) return valueOf(m, node, { kind: "random", node });
  if (COUNTERS.includes(name)) return valueOf(m, node, present(node, MOMENTS));
  if (name === "Intl.DateTimeFormat") return dateFormat(m, site);
  if (name === "Date") {
    const reading = first
      ? given && args.length === 1 && after(given, node, (it: number) => new Date(it))
      : present(node);
    return valueOf(m, node, reading || undefined);
  }
  const rounding = ROUNDING.exec(name)?.[1] as "floor" | undefined;
  if (rounding && first?.kind === "runtime" && first.changing)
    return valueOf(m, node, given ? after(given, node, (it: number) => Math[rounding](it)) : { kind: "random", node });
  const dateFunction = DATE_FUNCTION.exec(name)?.[1];
  const asDate = given && after(given, given.node, (it: number) => new Date(it));
  if (asDate && dateFunction) return valueOf(m, node, afterLibraryCall(asDate, DATE_FUNCTIONS, dateFunction, site));
  const library = DATE_LIBRARIES.find(({ now }) => now.includes(name));
  const reading = !first || name.includes(".Now.") ? present(node) : asDate;
  const date: Reading | undefined = library && reading && { ...reading, node, library };
  return date && valueOf(m, node, date);
}

/** Whether a call gives the present and a pattern with a time in it to a function that is not followed. */
export function formatsNow(name: string, call: TS.Node): boolean {
  const [date, pattern] = ts.isCallExpression(call) && DATE_FUNCTIONS.formats.includes(name) ? call.arguments : [];
  const isNow = date !== undefined && ["new Date()", "Date.now()"].includes(sourceOf(date));
  return isNow && !!pattern && ts.isStringLiteralLike(pattern) && patternShowsTime(DATE_FUNCTIONS, pattern.text);
}
