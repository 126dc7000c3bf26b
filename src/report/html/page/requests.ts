import { count, place } from "../../wording.js";
import { atlas, findingsAbout, map, requests, tools } from "./atlas.js";
import { element } from "./dom.js";
import { findingBadges, findingList } from "./findings.js";
import { link, linkTo } from "./links.js";
import { listSection } from "./section.js";
import { badge, code, idLabel, markedText, muted, textBox, titledList } from "./widgets.js";

export const requestsSection = listSection({
  view: "requests",
  title: "Requests",
  noun: "request",
  items: requests.toSorted((a, b) => b.prompts.length - a.prompts.length),
  keyOf: ({ id }) => id,
  name: ({ id }) => idLabel(id),
  summary: ({ id, resolved, prompts, tools: offered }) => [
    findingBadges(findingsAbout("requests", id)),
    resolved !== "fully" && badge("warning", `${resolved} resolved`),
    muted(`${count(prompts.length, "prompt")}, ${count(offered.length, "tool")}`),
  ],
  details: (request) => [
    element("p", {}, "Sent by ", code(request.api), " at ", code(place(request)), "."),
    element(
      "p",
      {},
      atlas.drafts.some(({ id }) => id === request.id)
        ? link({ view: "model", request: request.id }, "See what a model is sent")
        : [code(`promptwire render MODEL --request '${request.id}'`), " prints what a model is sent."],
    ),
    findingList(findingsAbout("requests", request.id)),
    titledList(
      "Routers",
      map.routers
        .filter(({ routes }) => routes.some(({ prompts }) => prompts.some((id) => request.prompts.includes(id))))
        .map(({ id }) => linkTo("routers", id)),
    ),
    titledList(
      "Prompts",
      request.prompts.map((id) => linkTo("prompts", id)),
    ),
    titledList(
      "Tools",
      request.tools.map((name) => linkTo("tools", name)),
    ),
  ],
  searchText: (request) => [request.api, place(request), ...request.prompts, ...request.tools].join(" "),
});

export const toolsSection = listSection({
  view: "tools",
  title: "Tools",
  noun: "tool",
  items: tools,
  keyOf: ({ name }) => name,
  name: ({ name }) => code(element("b", {}, name)),
  summary: (tool) => [findingBadges(findingsAbout("tools", tool.name)), muted(code(place(tool)))],
  details: ({ name, parameters = [], prompts }) => [
    parameters.length > 0 && element("p", {}, "Takes ", code(parameters.join(", ")), "."),
    findingList(findingsAbout("tools", name)),
    titledList(
      "Offered by",
      requests.filter((request) => request.tools.includes(name)).map(({ id }) => linkTo("requests", id)),
    ),
    titledList(
      "Described by",
      prompts.map((id) => {
        const text = map.prompts.find((prompt) => prompt.id === id)?.text;
        return [linkTo("prompts", id), text && textBox(markedText(text))];
      }),
    ),
  ],
  searchText: ({ path, parameters = [], prompts }) => [path, ...parameters, ...prompts].join(" "),
});
