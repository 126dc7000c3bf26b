import * as names from "../knowledge/input-names.js";
import { oneOf } from "../knowledge/words.js";

const ID_WORDS = new Set(names.ID_WORDS);
const OTHER_WORDS = new Set(names.OTHER_WORDS);
const MODEL_HOLDERS = new Set(names.MODEL_HOLDERS);
const MODEL_CUE = new RegExp(`${oneOf(names.MODEL_CUES)}|\\bid\\b|api_?id`, "i");

function wordsOf(name: string): string[] {
  return name
    .split(/[_$#]|(?<=[a-z\d])(?=[A-Z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());
}

/** What an input's name says it holds. It is a hint: for `unclear`, the strings that it is tested against decide. */
export function roleOfInput(path: string): "model" | "other" | "unclear" {
  const segments = path.split(".").map(wordsOf);
  const words = segments.at(-1) ?? [];
  const holder = segments.at(-2) ?? [];
  const lastOther = words.findLastIndex((word) => OTHER_WORDS.has(word));
  const lastModel = words.lastIndexOf("model");
  if (lastOther > lastModel) return "other";
  if (lastModel !== -1) return ID_WORDS.has(words.at(-1)!) ? "model" : "other";
  if (OTHER_WORDS.has(holder.at(-1) ?? "")) return "other";
  const isId = ID_WORDS.has(words.at(-1) ?? "") && (words.length === 1 || words[0] === "api");
  const isHeldByModel = segments
    .slice(-3, -1)
    .some((segment) => MODEL_HOLDERS.has(segment.at(-1) ?? "") || segment[0] === "model");
  return isId && (isHeldByModel || words[0] === "api") ? "model" : "unclear";
}

/** Whether an input is taken for a model id by its name. A bare `id` is one in code that chooses prompts. */
export function isModelId(path: string): boolean {
  return path === "id" || roleOfInput(path) === "model";
}

/** Whether a name could lead to a model id. This only picks the code that is worth a closer look. */
export function hintsAtModel(name: string): boolean {
  return MODEL_CUE.test(name);
}
