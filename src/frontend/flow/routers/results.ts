import { ALWAYS, NEVER } from "../../../logic/diagram.js";
import { isImpossible } from "../../../logic/solve.js";
import { printConstant } from "../../../logic/terms.js";
import type { Condition } from "../../../model/condition.js";
import type { TS } from "../../compiler.js";
import type { Evaluation } from "../../evaluator/evaluate-root.js";
import { contains } from "../../syntax.js";
import { describe, labelOf } from "../../evaluator/values/text.js";
import { constant, type Option, promptsIn, type Value } from "../../evaluator/values/values.js";

/** One of the values that a classifier or a fallback chain gives. */
export interface Result {
  value: string;
  when: Condition;
  node: TS.Node;
}

const LONGEST_RESULT = 120;

function shown(value: Value): string | undefined {
  if (value.kind === "text" && value.loose && value.prompt === undefined) return undefined;
  const prompts = promptsIn([value]);
  if (prompts.length > 0) return prompts.join(", ");
  if (value.kind === "constant") return value.member ?? printConstant(value.value).replace("/‹root›/", "");
  if (value.kind === "runtime") return labelOf(value);
  if (value.kind === "list" && value.items.length === 0) return "[]";
  return value.kind === "text" && !value.loose ? describe(value) : undefined;
}

/** The results in the order in which they are tried; none for a function that assembles text. */
export function resultsOf({ m, result }: Evaluation): Result[] {
  const { logic } = m;
  const options: Option[] =
    result.kind === "choice"
      ? result.options
      : result.kind === "boolean"
        ? [
            { when: result.holds, value: constant(true) },
            { when: logic.not(result.holds), value: constant(false) },
          ]
        : [{ when: ALWAYS, value: result }];
  const results = new Map<string, Result>();
  for (const { when, value, arm } of options) {
    const text = shown(value);
    if (text === undefined || (text.length > LONGEST_RESULT && promptsIn([value]).length === 0)) return [];
    if (isImpossible(logic, when)) continue;
    const earlier = results.get(text);
    const node = earlier?.node ?? (arm && contains(m.root, arm.node) ? arm.node : m.root);
    results.set(text, { value: text, node, when: logic.or(earlier?.when ?? NEVER, when) });
  }
  return [...results.values()];
}
