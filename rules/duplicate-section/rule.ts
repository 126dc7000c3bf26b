import {
  changedWords,
  comparePrompts,
  type Copy,
  type CopyGroup,
  copyGroups,
  countTokens,
  defineRule,
  describeChanges,
  excerpt,
  flatten,
  listSome,
  promptNames,
  type Report,
} from "../../src/rule-api.js";

/** How many copies have their differences spelled out, and how many missing passages are quoted for each. */
const MOST_COMPARED = 3;
const MOST_QUOTED = 5;
/** A longer report is folded by folder. */
const MOST_UNFOLDED = 12;

type Namer = (id: string) => string;

export default defineRule({
  id: "duplicate-section",
  severity: "note",
  summary: "The same text is kept in several live prompts",
  *check(facts) {
    const nameOf = promptNames(facts);
    const groups = copyGroups(facts);
    for (const group of groups) {
      const [first, ...others] = group.copies as [Copy, ...Copy[]];
      const firstText = flatten(first.text);
      yield {
        ...(group.kind === "prompt" ? describePrompts(group, nameOf) : describeSections(group, nameOf)),
        span: first.span,
        related: others.map(({ span, text }) => ({
          span,
          message: flatten(text) === firstText ? "an identical copy" : "a copy that differs",
        })),
        cause:
          groups.length > MOST_UNFOLDED ? `copies of text in ${first.path.replace(/[^/]*$/, "") || "./"}` : undefined,
        identity: [group.kind, group.signature],
        anchor: group.kind === "prompt" ? "whole prompt" : group.title,
      };
    }
  },
});

function describeSections(group: CopyGroup, nameOf: Namer): Omit<Report, "span"> {
  const { opening, headings, partial, others, identical, copies } = group;
  const sections = `${partial ? "part of " : ""}${listSome(
    headings.map((heading) => `"${heading}"`),
    2,
  )}`;
  const further = others > 0 ? ` and ${others} more passage${others > 1 ? "s" : ""}` : "";
  const subject = (headings.length > 0 ? sections : `"${opening}"`) + further;
  const verb = others > 0 || (headings.length > 1 && !partial) ? "are" : "is";
  const names = [...new Set(copies.map(({ prompt }) => nameOf(prompt)))];
  const place = names.length > 1 ? `in ${listSome(names)}` : `${copies.length} times in ${names[0]}`;
  const first = copies[0]!;
  const variants = variantsOf(copies).slice(1);
  const details = variants.slice(0, MOST_COMPARED).map((same) => {
    const changes = changedWords(first.text, same[0]!.text);
    return `${listSome(same.map(({ prompt }) => nameOf(prompt)))}: ${describeChanges(changes)}`;
  });
  if (variants.length > MOST_COMPARED) details.push(`and ${variants.length - MOST_COMPARED} more wordings`);
  return {
    message: identical
      ? `${subject} ${verb} identical ${place}, so an edit to one copy misses the rest`
      : `${subject} ${verb} nearly identical ${place}, so models get different wordings`,
    label: `${countTokens(first.text)} words, ${copies.length} copies`,
    details,
    help: identical
      ? "keep the text in one place and include it from there"
      : "if the differences are not meant, keep one wording in one place and include it from there",
  };
}

function describePrompts({ identical, copies }: CopyGroup, nameOf: Namer): Omit<Report, "span"> {
  const container = copies.find(({ share }) => share === undefined)!;
  const contained = copies.filter((copy) => copy !== container);
  const names = listSome(contained.map(({ prompt }) => nameOf(prompt)));
  const least = Math.floor(100 * contained.reduce((share, copy) => Math.min(share, copy.share!), 1));
  const amount = least === 100 ? "all" : `${contained.length > 1 ? "at least " : ""}${least}%`;
  const variants = variantsOf([container, ...contained]).slice(1);
  const details = variants
    .slice(0, MOST_COMPARED)
    .flatMap((same) => differences(container, same[0]!, listSome(same.map(({ prompt }) => nameOf(prompt)))));
  if (variants.length > MOST_COMPARED) details.push(`and ${variants.length - MOST_COMPARED} more versions`);
  return {
    message: identical
      ? `${listSome(copies.map(({ prompt }) => nameOf(prompt)))} are identical, so an edit to one misses the rest`
      : `${amount} of ${names} is also in ${nameOf(container.prompt)}, so an edit to one misses the rest`,
    details,
    help: "build these prompts from one shared text, and keep in each only what is meant to differ",
  };
}

function differences(container: Copy, copy: Copy, name: string): string[] {
  const { lacks, adds, reworded } = comparePrompts(container.text, copy.text);
  const quote = (verb: string, { text }: Copy, stretches: typeof lacks, most: number): string[] => [
    ...stretches.slice(0, most).map(({ start, end }) => `${name} ${verb} "${excerpt(text.slice(start, end), 100)}"`),
    ...(stretches.length > most ? [`${name} ${verb} ${stretches.length - most} more`] : []),
  ];
  return [
    ...quote("lacks", container, lacks, MOST_QUOTED),
    ...quote("adds", copy, adds, 2),
    ...(reworded.length > 0 ? [`${name}: ${describeChanges(reworded)}`] : []),
  ];
}

/** The copies by wording, the first copy's first. */
function variantsOf(copies: Copy[]): Copy[][] {
  const variants = new Map<string, Copy[]>();
  for (const copy of copies) {
    const wording = flatten(copy.text);
    if (!variants.has(wording)) variants.set(wording, []);
    variants.get(wording)!.push(copy);
  }
  return [...variants.values()];
}
