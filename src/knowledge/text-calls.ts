// Standard functions and methods that make text, change nothing, and give the same each time.
// https://developer.mozilla.org/docs/Web/JavaScript/Reference/Global_Objects

export const TEXT_CALLS: readonly string[] = [
  ...["String", "stringify", "toString", "toFixed", "encodeURIComponent"],
  ...["trim", "trimStart", "trimEnd", "toLowerCase", "toUpperCase", "slice", "substring", "split", "repeat"],
  ...["join", "map", "filter", "concat"],
];
