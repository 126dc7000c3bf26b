// The two conditions of a changed segment, read only as far as telling their clauses apart needs.

/** The operands and operators outside all strings and brackets. Printed operators have a space on each side. */
function topLevelWords(clause: string): string[] {
  const words: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of clause.matchAll(/"(?:[^"\\]|\\.)*"|[()[\] ‹›]/g)) {
    if ("([‹".includes(token)) depth++;
    else if (")]›".includes(token)) depth--;
    else if (token === " " && depth === 0) {
      words.push(clause.slice(start, index));
      start = index + 1;
    }
  }
  return [...words, clause.slice(start)];
}

function clausesOf(condition: string): string[] {
  const words = topLevelWords(condition);
  if (words.some((word) => ["||", "??", "?", "or"].includes(word))) return [`(${condition})`];
  const clauses: string[][] = [[]];
  for (const word of words) {
    if (word === "&&") clauses.push([]);
    else clauses.at(-1)?.push(word);
  }
  return clauses.map((clause) => clause.join(" "));
}

/** The change from one condition to another, if it only gains clauses or only loses them. */
export function stepBetween(from: string, to: string): { verb: string; clauses: string } | undefined {
  const [old, fresh] = [clausesOf(from), clausesOf(to)];
  const gained = fresh.filter((clause) => !old.includes(clause));
  const lost = old.filter((clause) => !fresh.includes(clause));
  if (gained.length > 0 === lost.length > 0) return undefined;
  return gained.length > 0
    ? { verb: "now also needs", clauses: gained.join(" && ") }
    : { verb: "no longer needs", clauses: lost.join(" && ") };
}
