import { defineRule, keyOfSpan, listSome, mixedCaseOf, passes } from "../../src/rule-api.js";

const FEWEST_MISSED = 3;
const NARROWINGS = {
  provider: "this code serves one provider, which may not offer those ids",
  interface: "this is interface code, so the model's input is not affected",
};

export default defineRule({
  id: "missed-by-case",
  severity: "warning",
  summary: "A case-sensitive test of a model id misses known ids by letter case alone",
  *check(facts) {
    const { model, settings } = facts;
    if (model.modelTests.length === 0) return;
    const mixed = model.routers.flatMap((router) => mixedCaseOf(facts, router)?.sensitive ?? []);
    const spokenFor = new Set(mixed.flatMap(({ span, needleSpan }) => [keyOfSpan(span), keyOfSpan(needleSpan)]));
    const folded = settings.modelIds.map((id) => id.toLowerCase());
    for (const { span, subject, test, needle, companions, narrowedTo } of model.modelTests) {
      if (spokenFor.has(keyOfSpan(span))) continue;
      const lower = needle.toLowerCase();
      const missed = settings.modelIds.filter(
        (id, index) =>
          passes(test, folded[index]!, lower) &&
          ![needle, ...companions].some((spelling) => passes(test, id, spelling)),
      );
      if (missed.length < FEWEST_MISSED) continue;
      const examples = missed.toSorted((a, b) => a.length - b.length);
      yield {
        span,
        message: `the test for "${needle}" misses ${missed.length} known model ids by letter case alone`,
        label: "case-sensitive",
        severity: narrowedTo && "note",
        details: narrowedTo && [NARROWINGS[narrowedTo]],
        witness: examples[0],
        example: `it is false for ${listSome(examples)}`,
        help: `test ${subject}.toLowerCase().${test}("${lower}"), if those models should match`,
        cause: `case-sensitive tests of ${subject} in ${span.path}`,
        identity: [test, needle],
      };
    }
  },
});
