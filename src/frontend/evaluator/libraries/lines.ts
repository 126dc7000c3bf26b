import type { TS } from "../../compiler.js";
import { emitForNow } from "../state/emit.js";
import type { Machine } from "../state/machine.js";
import { stringOf } from "../values/text.js";
import { text, type Value } from "../values/values.js";

/**
 * The lines of a prompt that is too long or too open to split. Code that maps them and joins them again lays the text
 * out, so the result is taken for the same words. Put to any other use, the prompt counts as output.
 */
export function linesOf(m: Machine, prompt: Value, node: TS.Node): Value {
  const reworked = text([prompt], { refilled: true });
  const retract = emitForNow(m, reworked, { node, destination: "split()" });
  const lines: Value = m.unknown(node, [], {
    type: "array",
    library: {
      method(_, name, { args: [separator] }) {
        if (name === "map") return lines;
        if (name !== "join" || !separator || stringOf(separator) !== "\n") return undefined;
        retract();
        return reworked;
      },
    },
  });
  return lines;
}
