import { routeModel, type Routing } from "../../../logic/route-model.js";
import type { Atlas } from "../../../model/atlas.js";
import type { MapRouter } from "../../../model/results.js";
import { mostTellingRouters } from "../../grouping.js";
import { promptNamesIn } from "../../short-names.js";
import { count, list, number } from "../../wording.js";
import { element, fill, type Child } from "./dom.js";
import { outcomeName, routerDiagram } from "./router-diagram.js";
import { badge, disclosure, idLabel, muted, searchableList } from "./widgets.js";

const MAX_SUGGESTIONS = 30;
const MAX_ALTERNATIVES = 4;
const MAX_OPEN_OTHERS = 3;

export function routersView(atlas: Atlas): Child {
  const ranked = mostTellingRouters(atlas.map.routers);
  const byModel = ranked.filter((router) => router.modelInputs.length > 0);
  const others = ranked.filter((router) => router.modelInputs.length === 0);
  const cards = byModel.map((router) => modelRouterCard(atlas, router));
  return [
    cards.length > 0 && [
      modelBox(atlas.modelIds, (id) => cards.map((card) => card.route(id))),
      element(
        "div",
        { class: "list" },
        cards.map((card) => card.view),
      ),
      others.length > 0 && element("h3", {}, "Routers that do not look at the model"),
    ],
    (others.length > 0 || cards.length === 0) &&
      searchableList({
        noun: "router",
        items: others,
        searchText: ({ id, routes }) =>
          [id, ...routes.flatMap((route) => [route.condition, ...route.prompts])].join(" "),
        draw: (router) => disclosure(title(router), () => routerDiagram(router).view, others.length <= MAX_OPEN_OTHERS),
      }),
  ];
}

function title({ id, routes, modelInputs }: MapRouter): Child {
  const dead = routes.filter((route) => route.dead).length;
  const input = modelInputs.length > 0 ? `, by ${list(modelInputs)}` : "";
  return [idLabel(id), muted(count(routes.length, "route"), input), dead > 0 && badge("dead", `${dead} dead`)];
}

interface RouterCard {
  view: HTMLElement;
  /** Lights up the id's routes, and says in words where it goes. */
  route(id: string): Child;
}

function modelRouterCard(atlas: Atlas, router: MapRouter): RouterCard {
  const logic = atlas.routers[atlas.map.routers.indexOf(router)];
  const diagram = routerDiagram(router);
  const view = disclosure(title(router), () => diagram.view, true);
  const jump = element("button", { type: "button", class: "link", title: router.id }, router.id.split("/").at(-1));
  jump.addEventListener("click", () => {
    view.open = true;
    view.querySelector("summary")?.focus({ preventScroll: true });
    view.scrollIntoView();
  });
  return {
    view,
    route(id) {
      const routings = logic && id !== "" ? routeModel(logic, router.modelInputs, id) : undefined;
      diagram.light(routings);
      return routings && element("li", {}, jump, element("div", {}, answer(router, routings)));
    },
  };
}

/** One line. The diagram shows what each alternative depends on. */
function answer(router: MapRouter, routings: readonly Routing[]): Child {
  const routes = routings.flatMap(({ index }) => router.routes[index] ?? []);
  if (routes.length === 0) return muted("no route takes it");
  const nameOf = promptNamesIn(router);
  const outcomes = [...new Set(routes.map((route) => outcomeName(route, nameOf)))];
  if (!routings.every(({ certain }) => certain)) return ["may get ", list(outcomes, MAX_ALTERNATIVES, "or")];
  return ["gets ", element("b", {}, list(outcomes)), muted(` at ${list(routes.map(({ line }) => `line ${line}`))}`)];
}

function modelBox(modelIds: readonly string[], route: (id: string) => Child): Child {
  const suggestions = element("datalist", { id: "model-ids" });
  const answers = element("ul", { id: "answers", "aria-live": "polite" });
  const hint = muted(`Any id works. Each route counts the known ids that can take it, of ${number(modelIds.length)}.`);
  const input = element("input", {
    id: "model",
    type: "search",
    list: suggestions.id,
    placeholder: "Type one to see its route",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  input.addEventListener("input", () => {
    const id = input.value.trim();
    const alike = id === "" ? [] : modelIds.filter((known) => known.toLowerCase().includes(id.toLowerCase()));
    alike.sort((a, b) => a.length - b.length);
    fill(
      suggestions,
      alike.slice(0, MAX_SUGGESTIONS).map((value) => element("option", { value })),
    );
    fill(answers, route(id));
  });
  return [
    element("div", { class: "tools" }, element("label", { for: input.id }, "Model id"), input, suggestions, hint),
    answers,
  ];
}
