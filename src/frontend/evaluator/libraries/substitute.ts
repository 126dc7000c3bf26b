import { isTractable } from "../../../logic/regex-cost.js";
import type { Machine } from "../state/machine.js";
import { choose } from "../values/choices.js";
import { charactersOf, cut, FlatText, HOLE } from "../values/flat-text.js";
import { type Choice, type Constant, constant, text, type Value } from "../values/values.js";

const LONGEST_SEARCHED = 200_000;
const MATCH_LIMIT = 2000;

/** One `replace` on its way through a text. */
export interface Substitution {
  /** With the g flag. */
  pattern: RegExp;
  all: boolean;
  matched: boolean;
  done: boolean;
  /** Some of the text was not searched. */
  isPartial: boolean;
  replacementFor(match: RegExpExecArray, found: Constant): Value;
}

/** What stands on each side of a part of a text: a hole, or nothing. */
type Surroundings = [before: string, after: string];

/** A replacement string with `$&`, `$1` and their like expanded. */
export function expanded(replacement: string, match: RegExpExecArray): string {
  const { 0: whole, index, input, groups, length } = match;
  const fixed: Record<string, string> = {
    $: "$",
    "&": whole,
    "`": input.slice(0, index),
    "'": input.slice(index + whole.length),
  };
  return replacement.replace(groups ? /\$([$&`']|\d\d?|<[^>]*>)/g : /\$([$&`']|\d\d?)/g, (written, what: string) => {
    if (what.startsWith("<")) return groups![what.slice(1, -1)] ?? "";
    const digits = Number(what) < length ? what : what.charAt(0);
    const isGroup = Number(digits) >= 1 && Number(digits) < length;
    return fixed[what] ?? (isGroup ? (match[Number(digits)] ?? "") + what.slice(digits.length) : written);
  });
}

function matchesIn(job: Substitution, characters: string, [before, after]: Surroundings): RegExpExecArray[] {
  const { source, flags } = job.pattern;
  const isQuick = characters.length <= LONGEST_SEARCHED && isTractable(source, flags, characters.length);
  const matches = isQuick ? [...(before + characters + after).matchAll(job.pattern)] : [];
  job.isPartial ||= !isQuick || matches.length > MATCH_LIMIT || matches.some(([found]) => found.includes(HOLE));
  return matches.slice(0, MATCH_LIMIT).filter(([found]) => !found.includes(HOLE));
}

function inOptions(m: Machine, choice: Choice, job: Substitution, around?: Surroundings): Value {
  const jobs = choice.options.map(() => ({ ...job }));
  const options = choice.options.map((option, index) => ({
    ...option,
    value: substitute(m, option.value, jobs[index]!, around),
  }));
  job.matched ||= jobs.some(({ matched }) => matched);
  job.isPartial ||= jobs.some(({ isPartial }) => isPartial);
  job.done = jobs.every(({ done }) => done);
  return options.every((option, index) => option.value === choice.options[index]!.value) ? choice : choose(m, options);
}

/** Replaces matches in the text as a whole, so that one may lie across parts. The parts keep their places. */
export function substitute(m: Machine, whole: Value, job: Substitution, around?: Surroundings): Value {
  if (job.done) return whole;
  if (whole.kind === "choice") return inOptions(m, whole, job, around);
  const { characters } = new FlatText(whole);
  const [before, after] = around ?? ["", ""];
  const last = before.length + characters.length;
  // An empty match at the edge of an option is the enclosing text's.
  const pending = matchesIn(job, characters, [before, after])
    .filter(({ 0: found, index }) => !around || found !== "" || (before.length < index && index < last))
    .reverse();
  let position = before.length;
  let consumed = position;

  const take = (match: RegExpExecArray, found: Constant): Value => {
    pending.pop();
    consumed = match.index + match[0].length;
    job.matched = true;
    job.done = !job.all;
    return job.replacementFor(match, found.value === match[0] ? found : constant(match[0]));
  };
  const nextBefore = (end: number): RegExpExecArray | undefined =>
    !job.done && (pending.at(-1)?.index ?? end) < end ? pending.at(-1) : undefined;
  const visit = (part: Value): Value => {
    m.step();
    if (part.kind === "text") {
      const parts = part.parts.map(visit);
      return parts.every((inner, index) => inner === part.parts[index]) ? part : text(parts, part);
    }
    const start = position;
    const end = (position += charactersOf(part).length);
    if (part.kind !== "constant") {
      const empty = nextBefore(end);
      const added = empty && take(empty, constant(""));
      const sides: Surroundings = [start > 0 ? HOLE : "", end < last + after.length ? HOLE : ""];
      const kept = part.kind === "choice" ? substitute(m, part, job, sides) : part;
      return added ? text([added, kept]) : kept;
    }
    if (consumed <= start && !nextBefore(end)) return part;
    const parts: Value[] = [];
    for (let match = nextBefore(end); match; match = nextBefore(end)) {
      const at = match.index - start;
      parts.push(cut(part, Math.max(0, consumed - start), at), take(match, cut(part, at, at + match[0].length)));
    }
    return text([...parts, cut(part, Math.max(0, consumed - start))]);
  };
  const result = visit(whole);
  const atEnd = nextBefore(Infinity);
  return atEnd ? text([result, take(atEnd, constant(""))]) : result;
}
