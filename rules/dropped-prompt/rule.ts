import { defineRule, groupBySpan, keyOfSpan, nameOf, type Report } from "../../src/rule-api.js";
import { isOnWayToModel, type Omission } from "../../src/rule-api/requests.js";

type Wording = Pick<Report, "message" | "label" | "help"> & { built: string };

const WORDING: Record<Omission["kind"], (omission: Omission) => Wording> = {
  message: ({ source, within }) => ({
    message: `the model never gets the system message: ${nameOf(within)} sends only ${source} of the list that starts with it`,
    label: "leaves out the first message",
    built: "the system message",
    help: "send the whole list, or pass the system message in the request's own field for it",
  }),
  field: ({ name, source, within }) => ({
    message: `the model never gets ${name}: ${nameOf(within)} sends other fields of ${source} and never reads that one`,
    label: `${name} is not read`,
    built: "set here",
    help: `send ${name} with the request, or stop building it`,
  }),
  arm: ({ name, source }) => ({
    message: `the model does not get ${name} ${source ? `in case ${source}` : "on this branch"}, which builds the same request as another but for that`,
    label: "no system text",
    built: "sent here",
    help: `add ${name} to this request too`,
  }),
};

export default defineRule({
  id: "dropped-prompt",
  severity: "warning",
  summary: "System text is built for a request and left out of it",
  *check(facts) {
    const { omissions, calls, builders } = facts.model;
    // unused-builder-input reports these.
    const unread = new Set(
      calls
        .filter(({ callee, unreadFields }) => unreadFields.length > 0 && builders.some(({ id }) => id === callee))
        .flatMap(({ unreadFields }) => unreadFields.map(({ span }) => keyOfSpan(span))),
    );
    const sent = omissions.filter(({ wrapper }) => !wrapper || isOnWayToModel(facts, wrapper));
    for (const [omission] of groupBySpan(sent)) {
      const { kind, span, name, source, within, built } = omission;
      if (built.every((place) => unread.has(keyOfSpan(place)))) continue;
      const { built: message, ...wording } = WORDING[kind](omission);
      yield {
        span,
        ...wording,
        related: groupBySpan(built.map((place) => ({ span: place, message }))).map(([remark]) => remark),
        identity: [kind, nameOf(within), name, source.replace(/\s/g, "")],
      };
    }
  },
});
