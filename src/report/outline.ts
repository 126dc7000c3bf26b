const WHOLE_LINES = 3;
const HEADING = /^(#{1,6}\s+\S|<[A-Za-z][\w:-]*(\s[^<>]*)?>$|\*\*[^*]+\*\*:?$|[A-Z][A-Z\d &/-]{3,}$)/;

export interface OutlineLine {
  text: string;
  /** Whether text is left out after it. */
  more: boolean;
}

/** A short text whole, or a long one's first line and headings. Blank lines are left out. */
export function outline(text: string): OutlineLine[] {
  const all = text.split("\n").map((line) => line.trim());
  const short = all.filter((line) => line !== "").length <= WHOLE_LINES;
  const kept: OutlineLine[] = [];
  let fenced = false;
  all.forEach((line, index) => {
    if (line === "") return;
    if (/^(```|~~~)[^`]*$/.test(line)) fenced = !fenced;
    const last = kept.at(-1);
    const afterOpeningTag = kept.length === 1 && !last?.more && /^<[^<>]+>$/.test(last?.text ?? "");
    if (short || !last || afterOpeningTag || (!fenced && isHeading(line, all[index - 1] === "")))
      kept.push({ text: line, more: false });
    else last.more = true;
  });
  return kept;
}

/** Plain-text prompts head a section with a line that ends in a colon, or with a short label before one. */
function isHeading(line: string, opensParagraph: boolean): boolean {
  return HEADING.test(line) || (opensParagraph && /^\p{L}(.*[:：]$|[\p{L} ]{2,40}: ‹)/u.test(line));
}
