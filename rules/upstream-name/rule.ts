import { defineRule, livePrompts, modelsOfPrompt, promptNames, spanInPrompt } from "../../src/rule-api.js";

export default defineRule({
  id: "upstream-name",
  severity: "warning",
  summary: "A live prompt still names the project that this one was forked from",
  *check(facts) {
    const names = facts.settings.upstreamNames.map((name) => name.trim()).filter((name) => name !== "");
    if (names.length === 0) return;
    const pattern = patternFor(names);
    for (const prompt of livePrompts(facts)) {
      // Notes and commands for those who work on the fork name upstream on purpose.
      if (prompt.status === "convention" && prompt.convention?.effect !== "replaces") continue;
      const mentions = [...prompt.text.matchAll(pattern)].filter(isMention);
      const [first] = mentions;
      if (!first) continue;
      const models = modelsOfPrompt(facts, prompt.id).length;
      const audience =
        models === 0 ? "the model" : `${models.toLocaleString("en-US")} known model${models === 1 ? "" : "s"}`;
      const name = promptNames(facts)(prompt.id);
      yield {
        span: spanInPrompt(facts, prompt, first.index, first[0].length),
        message: `${name} gives the upstream name "${first[0]}" to ${audience}`,
        label: mentions.length === 1 ? "the only mention" : `the first of ${mentions.length} mentions`,
        help: "use this project's own name, or suppress this if the prompt really means upstream",
        cause: `upstream's name in ${prompt.span.path.replace(/[^/]*$/, "") || "./"}`,
        identity: [first[0].toLowerCase(), prompt.id.split(/[/#]/).at(-1)!],
        anchor: prompt.owner?.name ?? "file",
      };
    }
  },
});

/** It also matches each `‹run-time value›`, to step over it: that is a name in the source, which no model reads. */
function patternFor(names: string[]): RegExp {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const literals = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+"));
  return new RegExp(`‹[^‹›\\n]*›|(${literals.join("|")})`, "gi");
}

/** A whole word, or a part of one that a capital marks off: `pi` is in `PiConfig` but not in `API` or `pipe`. */
function isMention({ 1: name, index, input }: RegExpExecArray): boolean {
  if (name === undefined) return false;
  const joins = (left: string, right: string): boolean =>
    /^[\p{Ll}\p{Lu}]{2}$/u.test(left + right) && !/^\p{Ll}\p{Lu}$/u.test(left + right);
  return !joins(input.charAt(index - 1), name.charAt(0)) && !joins(name.slice(-1), input.charAt(index + name.length));
}
