// Printed conditions, read only as far as joining them and spotting an `else` needs.

const OPPOSITES: Record<string, string> = {
  "===": "!==",
  "!==": "===",
  "==": "!=",
  "!=": "==",
  "<": ">=",
  ">=": "<",
  ">": "<=",
  "<=": ">",
};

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

/** The clause without parentheses around the whole of it. */
export function unbracketed(clause: string): string {
  if (!clause.startsWith("(")) return clause;
  let depth = 0;
  for (const { 0: token, index } of clause.matchAll(/"(?:[^"\\]|\\.)*"|[()]/g)) {
    if (token === "(") depth++;
    else if (token === ")" && --depth === 0) return index === clause.length - 1 ? clause.slice(1, -1) : clause;
  }
  return clause;
}

export function conjunction(clauses: readonly string[]): string {
  const bindsLoosely = (clause: string): boolean =>
    topLevelWords(clause).some((word) => ["||", "??", "?"].includes(word));
  return clauses.map((clause) => (clauses.length > 1 && bindsLoosely(clause) ? `(${clause})` : clause)).join(" && ");
}

function opposite(test: string): string {
  const words = topLevelWords(test);
  const [left, operator = "", right] = words;
  if (words.length === 1) return test.startsWith("!") ? unbracketed(test.slice(1)) : `!${test}`;
  return words.length === 3 && Object.hasOwn(OPPOSITES, operator)
    ? `${left} ${OPPOSITES[operator]} ${right}`
    : `!(${test})`;
}

function alternativesOf(clause: string): string[] {
  const words = topLevelWords(clause);
  if (words.includes("?")) return [clause];
  const alternatives: string[][] = [[]];
  for (const word of words) {
    if (word === "||") alternatives.push([]);
    else alternatives.at(-1)?.push(word);
  }
  return alternatives.map((alternative) => alternative.join(" "));
}

/** The clauses that remain once those that say "not `condition`" are taken out, or nothing if they do not say it. */
export function withoutNegationOf(condition: readonly string[], clauses: readonly string[]): string[] | undefined {
  const spellings = [[`!(${conjunction(condition)})`]];
  const [only] = condition;
  if (condition.length === 1 && only !== undefined) spellings.push(alternativesOf(only).map(opposite));
  else spellings.push([condition.map(opposite).join(" || ")]);
  const negation = spellings.find((spelling) => spelling.every((clause) => clauses.includes(clause)));
  return negation && clauses.filter((clause) => !negation.includes(clause));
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
