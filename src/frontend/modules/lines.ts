import { firstWhere } from "../../model/sorted.js";

/** Questions come in runs about one text, so its line breaks are kept, as far as they have been looked for. */
let last = { text: "", breaks: [] as number[] };

export function lineAt(text: string, offset: number): number {
  if (text !== last.text) last = { text, breaks: [] };
  const { breaks } = last;
  for (let at = breaks.at(-1) ?? -1; at < offset && (at = text.indexOf("\n", at + 1)) >= 0;) breaks.push(at);
  return firstWhere(breaks, (at) => at >= offset) + 1;
}
