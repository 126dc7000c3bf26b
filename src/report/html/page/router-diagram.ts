import type { Routing } from "../../../logic/route-model.js";
import { groupBy } from "../../../model/groups.js";
import type { MapRoute, MapRouter } from "../../../model/results.js";
import { promptNamesIn } from "../../short-names.js";
import { count, number } from "../../wording.js";
import { element, fill } from "./dom.js";
import { linkTo } from "./links.js";
import { badge, code, conditionCode, muted } from "./widgets.js";

const SVG = "http://www.w3.org/2000/svg";
const MAX_PROMPTS = 4;
const THINNEST = 1.5;
const THICKEST = 9;

/**
 * Conditions on the left, in order, each wired to what it gives on the right. More models make a thicker wire.
 * The `routings` of an id are lit up, and the route on `targetLine` is pointed at.
 */
export function routerDiagram(router: MapRouter, routings?: readonly Routing[], targetLine?: number): HTMLElement {
  const { routes } = router;
  const nameOf = promptNamesIn(router);
  const mostModels = routes.reduce((most, route) => Math.max(most, route.models), 1);
  const canvas = document.createElementNS(SVG, "svg");
  canvas.setAttribute("aria-hidden", "true");

  const outcomes = new Map<MapRoute, HTMLElement>();
  for (const alike of groupBy(routes, (route) => JSON.stringify([route.prompts, route.name]))) {
    const outcome = outcomeBox(alike[0], nameOf);
    outcome.classList.toggle(
      "dead",
      alike.every((route) => route.dead),
    );
    outcome.style.gridRow = `${routes.indexOf(alike[0]) + 1}`;
    for (const route of alike) outcomes.set(route, outcome);
  }
  const wires = routes.map((route, index) => {
    const from = conditionBox(router, route, nameOf);
    from.classList.toggle("target", route.line === targetLine);
    from.style.gridRow = `${index + 1}`;
    const path = canvas.appendChild(document.createElementNS(SVG, "path"));
    path.classList.toggle("dead", route.dead);
    path.setAttribute("stroke-width", `${THINNEST + (THICKEST - THINNEST) * Math.sqrt(route.models / mostModels)}`);
    return { from, path, to: outcomes.get(route) ?? from };
  });
  const view = element("div", { class: "diagram" }, canvas, [...new Set(wires.flatMap(({ from, to }) => [from, to]))]);

  const drawWires = (): void => {
    const curves = wires.map(({ from, to }) => curve(from, to));
    wires.forEach(({ path }, index) => path.setAttribute("d", curves[index] ?? ""));
  };
  const resizes = new ResizeObserver(drawWires);
  for (const box of view.querySelectorAll("div")) resizes.observe(box);

  view.classList.toggle("routing", routings !== undefined);
  for (const { index, certain, condition } of routings ?? []) {
    const { from, path, to } = wires[index]!;
    for (const part of [from, path, to]) part.classList.add(certain ? "taken" : "possible");
    if (condition !== undefined)
      from.append(element("span", { class: "proviso" }, "for this id, if ", conditionCode(condition)));
  }
  return view;
}

function curve(from: HTMLElement, to: HTMLElement): string {
  const [x1, y1] = [from.offsetLeft + from.offsetWidth, from.offsetTop + from.offsetHeight / 2];
  const [x2, y2] = [to.offsetLeft, to.offsetTop + to.offsetHeight / 2];
  const middle = (x1 + x2) / 2;
  return `M${x1},${y1} C${middle},${y1} ${middle},${y2} ${x2},${y2}`;
}

function outcomeName(route: MapRoute, nameOf: (id: string) => string): string {
  return route.prompts.map(nameOf).join(", ") || (route.name === undefined ? "no prompt" : `"${route.name}"`);
}

function conditionBox(router: MapRouter, route: MapRoute, nameOf: (id: string) => string): HTMLElement {
  const line = route.path === router.path ? `${route.line}` : `${route.path.split("/").at(-1)}:${route.line}`;
  return element(
    "div",
    { class: route.dead ? "route dead" : "route" },
    element("span", { class: "line", title: `${route.path}:${route.line}` }, line),
    conditionCode(route.condition),
    route.dead ? badge("dead") : router.modelInputs.length > 0 && muted(count(route.models, "model")),
    element("span", { class: "for-readers" }, `gives ${outcomeName(route, nameOf)}`),
  );
}

function outcomeBox(route: MapRoute, nameOf: (id: string) => string): HTMLElement {
  const links = route.prompts.map((id) => linkTo("prompts", id, nameOf(id)));
  const box = element("div", { class: "outcome" }, links.length > 0 ? links : code(outcomeName(route, nameOf)));
  if (links.length > MAX_PROMPTS + 1) {
    const more = element("button", { type: "button" }, `and ${number(links.length - MAX_PROMPTS)} more`);
    more.addEventListener("click", () => {
      fill(box, links);
      links[MAX_PROMPTS]?.focus();
    });
    fill(box, links.slice(0, MAX_PROMPTS), more);
  }
  return box;
}
