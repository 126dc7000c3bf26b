const ID_WORDS = new Set("model id name slug family identifier ref string str lower raw".split(" "));
const OTHER_WORDS = new Set(
  `provider mode agent role type kind url npm path file tool platform shell status error message variant title label
   description version format session user channel command vendor source language os arch host`.split(/\s+/),
);
const MODEL_HOLDERS = new Set(["model", "llm", "endpoint"]);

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
