import { defineRule, groupBySpan } from "../../src/rule-api.js";

export default defineRule({
  id: "volatile-prompt",
  severity: "warning",
  summary: "A system prompt holds a time or a random value, which defeats prefix caching",
  *check({ model }) {
    const insertions = model.builders.flatMap((builder) => builder.insertions);
    for (const [{ span, kind, source }] of groupBySpan(
      insertions.filter(({ kind, inSystemPrompt }) => kind !== "environment" && inSystemPrompt),
    )) {
      yield {
        span,
        message: `${source} makes the system prompt differ each time it is built, so nothing after it can be served from the provider's cache`,
        label: kind === "clock" ? "finer than a day" : "random",
        help: `${kind === "clock" ? "use the date alone, or move the time" : "move the value"} into the latest user message`,
        identity: [source.replace(/[\s"'`]/g, "")],
      };
    }
  },
});
