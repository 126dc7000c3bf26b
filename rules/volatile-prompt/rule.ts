import { defineRule, groupBySpan } from "../../src/rule-api.js";

export default defineRule({
  id: "volatile-prompt",
  severity: "warning",
  summary: "A system prompt holds a time or a random value, which defeats prefix caching",
  *check({ model }) {
    const insertions = model.builders.flatMap((builder) => builder.insertions);
    for (const [{ span, kind, source, isReadOnce }] of groupBySpan(
      insertions.filter(({ kind, inSystemPrompt }) => (kind === "clock" || kind === "random") && inSystemPrompt),
    )) {
      const effect = isReadOnce
        ? `in each process, so they share no cached prefix${kind === "clock" ? " and the model is told the time of start-up" : ""}`
        : "each time it is built, so nothing after it can be served from the provider's cache";
      yield {
        span,
        message: `${source} makes the system prompt differ ${effect}`,
        label: kind === "clock" ? "finer than a day" : "random",
        help: `${kind === "clock" ? "use the date alone, or move the time" : "move the value"} into the latest user message`,
        identity: [source.replace(/[\s"'`]/g, "")],
      };
    }
  },
});
