import type { TS } from "../../compiler.js";
import type { CallSite } from "../core/calls.js";
import type { Runtime, Value } from "../values/values.js";

const SHOWS_TIME =
  /^(?:to(?:ISO|UTC|Time|LocaleTime)?String|toJSON|valueOf|get(?:UTC)?(?:Time|Hours|Minutes|Seconds|Milliseconds)|toFixed|trim|padStart)$/;
const TIME_OPTIONS = ["hour", "minute", "second", "timeStyle"];
const DATE_OPTIONS = ["year", "month", "day", "weekday", "dateStyle"];
const FORMATS_NOW = [
  /^(?:new )?Intl\.DateTimeFormat\([^()]*\b(?:timeStyle|hour|minute)\s*:[^()]*\)\s*\.format\((?:new Date\(\)|Date\.now\(\))?\)$/,
  /^format\((?:new Date\(\)|Date\.now\(\)),\s*["'][^"']*(?:HH|hh|:mm)/,
  /^(?:dayjs|moment)\(\)\.(?:toISOString\(\)|format\((?:["'][^"']*(?:HH|hh|mm)[^"']*["'])?\))$/,
];
const ISO_DATE_LENGTH = "2000-01-01T".length;
const ISO_LENGTH = "2000-01-01T00:00:00.000Z".length;
const HOUR = 3_600_000;

function keepsTime(source: string, name: string, args: readonly Value[]): boolean {
  if (name === "toLocaleString" || name === "toLocaleDateString") {
    const options = args[1] ?? { kind: "constant" };
    const asksFor = (keys: string[]): boolean =>
      options.kind === "object" && keys.some((key) => options.fields.has(key));
    const isKnown = options.kind === "constant" || (options.kind === "object" && !options.rest);
    return asksFor(TIME_OPTIONS) || (name === "toLocaleString" && isKnown && !asksFor(DATE_OPTIONS));
  }
  if (name === "slice" || name === "substring") {
    const end = args[1] === undefined ? ISO_LENGTH : args[1].kind === "constant" ? Number(args[1].value) : 0;
    const isIso = /toISOString|toJSON/.test(source);
    return isIso ? (end < 0 ? ISO_LENGTH + end : end) > ISO_DATE_LENGTH : source.includes("TimeString");
  }
  // A pattern for the rest of the text may cut the time off, unless it starts at the fraction of a second.
  if (name === "replace" || name === "replaceAll")
    return args[0]?.kind !== "regex" || !/[*+]/.test(args[0].source) || args[0].source.startsWith("\\.");
  return SHOWS_TIME.test(name);
}

/** What is left of a clock or a random value after a method: a date alone stays the same all day. */
export function changingAfterMethod({ changing }: Runtime, name: string, site: CallSite): Runtime["changing"] {
  if (!changing) return undefined;
  const isKept =
    changing.kind === "clock" ? keepsTime(changing.node.getText(), name, site.args) : !/includes|With$/.test(name);
  return isKept ? { ...changing, node: site.node } : undefined;
}

/** The same after scaling. A second division could make days of a time. */
export function changingAfterOperator(name: string, [left, right]: Value[], node: TS.Node): Runtime["changing"] {
  const changing = left?.kind === "runtime" ? left.changing : undefined;
  if (!changing) return undefined;
  const isFine = right?.kind === "constant" && Number(right.value) <= HOUR && !changing.node.getText().includes("/");
  return (changing.kind === "random" ? name === "*" : name === "/" && isFine) ? { ...changing, node } : undefined;
}

/** Whether a call asks `Intl` or a date package for the present time of day. */
export function formatsNow(name: string, call: TS.Node): boolean {
  return (name === "format" || name === "toISOString") && FORMATS_NOW.some((form) => form.test(call.getText()));
}
