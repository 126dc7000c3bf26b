import { defineRule, describeChanges, driftedCopies, listSome, promptNames } from "../../src/rule-api.js";

export default defineRule({
  id: "drifted-duplicate",
  severity: "warning",
  summary: "Only some copies of a text were edited",
  needsBase: true,
  *check(facts) {
    for (const { title, edited, kept } of driftedCopies(facts)) {
      const nameOf = promptNames(facts);
      const names = (copies: { prompt: string }[]): string => listSome(copies.map(({ prompt }) => nameOf(prompt)));
      const { span, changes } = edited[0]!;
      yield {
        span,
        message: `"${title}" was edited in ${names(edited)} but not in ${names(kept)}, whose models still get the old wording`,
        label: "edited here",
        details: [describeChanges(changes)],
        related: [
          ...kept.map((copy) => ({ span: copy.span, message: "was equal, and is unchanged" })),
          ...edited.slice(1).map((copy) => ({ span: copy.span, message: "also edited" })),
        ],
        help: "make the same edit in every copy, or keep the text in one place; if they are meant to differ, suppress this",
        cause: `edits to ${names(edited)} that did not reach ${names(kept)}`,
        identity: [title, ...changes.flatMap(({ removed, added }) => [removed, added])],
      };
    }
  },
});
