import { createRequire } from "node:module";
import type * as Yaml from "yaml";
import { ALWAYS } from "../../logic/diagram.js";
import { ts, type TS } from "../compiler.js";
import type { Machine } from "../evaluator/state/machine.js";
import { fromJson } from "../evaluator/values/runtime-fields.js";
import { isTextual } from "../evaluator/values/text.js";
import { promptsIn, type Value } from "../evaluator/values/values.js";

const LONGEST_DATA = 300_000;

/** Undefined for text that is too long to be of use, or does not parse. */
export function parsedData(m: Machine, text: string | undefined, format: "json" | "yaml"): Value | undefined {
  if (text === undefined || text.length > LONGEST_DATA) return undefined;
  try {
    if (format === "json") return fromJson(m, JSON.parse(text));
    const yaml = createRequire(import.meta.url)("yaml") as typeof Yaml;
    return fromJson(m, yaml.parse(text, { logLevel: "error" }));
  } catch {
    return undefined;
  }
}

/** A prompt is still shown after a step that is not followed. What the code waits for is an answer, and no such step. */
export function reworked(result: Value, source: Value | undefined, call: TS.Node): Value {
  const isAwaited = ts.isAwaitExpression(call.parent) || ts.isYieldExpression(call.parent);
  if (!source || result.kind !== "runtime" || result.madeFrom || result.library || isAwaited) return result;
  const isPrompt = isTextual(source) && promptsIn([source]).length > 0;
  const madeFrom = source.kind === "runtime" ? source.madeFrom : isPrompt ? source : undefined;
  return madeFrom ? { ...result, madeFrom, truthy: ALWAYS, node: call } : result;
}
