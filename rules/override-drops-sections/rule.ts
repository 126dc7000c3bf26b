import {
  defineRule,
  excerpt,
  type Facts,
  groupBySpan,
  listSome,
  nameOf,
  type Override,
  promptNames,
} from "../../src/rule-api.js";

/** A Markdown heading, an opening tag, or a short line that introduces what follows. */
const HEADING = /^(?:#{1,4} +(\S.*)|<([a-z][\w-]*)>|([A-Z][^\n.:(]{2,40}?)(?: \(.*\))?:)[ \t]*$/gm;
const MOST_LISTED = 6;

export default defineRule({
  id: "override-drops-sections",
  severity: "note",
  summary: "A custom prompt replaces the default one and takes other sections with it",
  *check(facts) {
    const overrides = facts.model.builders.flatMap(({ id, overrides: found }) =>
      found.map((override) => ({ ...override, builder: id })),
    );
    for (const [{ span, input, dropped, builder }] of groupBySpan(overrides)) {
      const sections = sectionsOf(facts, dropped);
      if (sections.length === 0) continue;
      yield {
        span,
        message: `with ${input} set, the model loses ${listSome(
          sections.map(({ title }) => title),
          MOST_LISTED,
        )}, not only the default opening`,
        label: "takes the place of the default text",
        related: groupBySpan(sections)
          .slice(0, 3)
          .map(([section]) => ({ span: section.span, message: `drops ${section.title}` })),
        help: "add the sections that should always be there after the choice, or document that a custom prompt has to repeat them",
        identity: [nameOf(builder), input],
        anchor: nameOf(builder),
      };
    }
  },
});

/** What goes besides the default prompt itself: the headings written in the builder, and any further prompts. */
function sectionsOf(facts: Facts, dropped: Override["dropped"]): { title: string; span: Override["span"] }[] {
  const titles = dropped.flatMap(({ text, span, prompt, isDefault, lastValueAt }, index) => {
    if (prompt !== undefined && !isDefault) return [{ title: promptNames(facts)(prompt), span }];
    // A fixed default can be copied into the custom prompt. One that is filled at run time cannot.
    if (prompt !== undefined && lastValueAt < Math.max(0, text.search(HEADING))) return [];
    const headings = [...text.matchAll(HEADING)].filter((match) => index > 0 || match.index > 0);
    return headings.map((match) => ({ title: `"${excerpt(match[1] ?? match[2] ?? match[3]!, 40)}"`, span }));
  });
  return [...new Map(titles.map((section) => [section.title, section])).values()];
}
