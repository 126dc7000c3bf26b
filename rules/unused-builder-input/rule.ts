import { defineRule, nameOf } from "../../src/rule-api.js";

export default defineRule({
  id: "unused-builder-input",
  severity: "note",
  summary: "A caller passes a field that the builder never reads",
  *check({ model }) {
    const builders = new Map(model.builders.map((builder) => [builder.id, builder]));
    for (const { callee, caller, unreadFields } of model.calls) {
      const builder = builders.get(callee);
      for (const { name, span } of builder ? unreadFields : []) {
        yield {
          span,
          message: `${nameOf(callee)} never reads ${name}, so its value does not reach the model from here`,
          label: "never read",
          related: [{ span: builder!.span, message: "the builder" }],
          help: `use ${name} in the builder, or stop passing it`,
          cause: `fields that ${nameOf(callee)} never reads`,
          identity: [nameOf(callee), name, nameOf(caller)],
        };
      }
    }
  },
});
