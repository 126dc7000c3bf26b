import { routeModel } from "../../../logic/route-model.js";
import type { MapRouter } from "../../../model/results.js";
import { mostTellingRouters } from "../../grouping.js";
import { count, list } from "../../wording.js";
import { atlas, callersOf, findingsAbout, map, requests } from "./atlas.js";
import type { Child } from "./dom.js";
import { findingBadges, findingList } from "./findings.js";
import { linkTo } from "./links.js";
import { routerDiagram } from "./router-diagram.js";
import { listSection } from "./section.js";
import type { State } from "./state.js";
import { badge, idLabel, muted, titledList } from "./widgets.js";

export const routers = mostTellingRouters(map.routers);

export const routersSection = listSection({
  view: "routers",
  title: "Routers",
  noun: "router",
  items: routers,
  keyOf: ({ id }) => id,
  name: ({ id }) => idLabel(id),
  summary: routerSummary,
  details: routerDetails,
  searchText: ({ routes }) => routes.flatMap((route) => [route.condition, ...route.prompts]).join(" "),
});

export function routerSummary({ id, routes, modelInputs }: MapRouter): Child {
  const dead = routes.filter((route) => route.dead).length;
  const input = modelInputs.length > 0 ? `, by ${list(modelInputs)}` : "";
  return [
    findingBadges(findingsAbout("routers", id)),
    dead > 0 && badge("dead", `${dead} dead`),
    muted(count(routes.length, "route"), input),
  ];
}

/** Its diagram, with the routes of the typed id lit up. */
export function litDiagram(router: MapRouter, { model, line }: State): HTMLElement {
  const logic = atlas.model.routers[map.routers.indexOf(router)];
  const isRouted = logic && model && router.modelInputs.length > 0;
  return routerDiagram(router, isRouted ? routeModel(logic, router.modelInputs, model) : undefined, Number(line));
}

function routerDetails(router: MapRouter, state: State): Child {
  const given = new Set(router.routes.flatMap(({ prompts }) => prompts));
  const callers = callersOf(router.id);
  return [
    litDiagram(router, state),
    findingList(findingsAbout("routers", router.id)),
    titledList(
      "Used by",
      map.builders.filter(({ id }) => id !== router.id && callers.has(id)).map(({ id }) => linkTo("builders", id)),
    ),
    titledList(
      "Its prompts are sent by",
      requests.filter(({ prompts }) => prompts.some((id) => given.has(id))).map(({ id }) => linkTo("requests", id)),
    ),
  ];
}
