import type { Explanation } from "../../model/results.js";
import { functionBlocks } from "./explain-function.js";
import { modelBlocks } from "./explain-model.js";
import { promptBlocks } from "./explain-prompt.js";
import { assemble, type TextOptions } from "./layout.js";

export function explanationText(explanation: Explanation, options: TextOptions): string {
  switch (explanation.kind) {
    case "model":
      return assemble(modelBlocks(explanation, options));
    case "prompt":
      return assemble(promptBlocks(explanation, options));
    case "function":
      return assemble(functionBlocks(explanation, options));
  }
}
