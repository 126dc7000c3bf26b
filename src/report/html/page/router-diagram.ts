import type { Routing } from "../../../logic/route-model.js";
import { groupBy } from "../../../model/groups.js";
import type { MapRoute, MapRouter } from "../../../model/results.js";
import { promptNamesIn } from "../../short-names.js";
import { count, number } from "../../wording.js";
import { element, fill } from "./dom.js";
import { promptLink } from "./prompts.js";
import { badge, code, muted } from "./widgets.js";

export interface RouterDiagram {
  view: HTMLElement;
  /** Lights up the given routes; `undefined` puts all lights out. */
  light(routings: readonly Routing[] | undefined): void;
}

const SVG = "http://www.w3.org/2000/svg";
const MAX_PROMPTS = 4;
const THINNEST = 1.5;
const THICKEST = 9;

/** Conditions on the left, in order, each wired to what it gives on the right. More models make a thicker wire. */
export function routerDiagram(router: MapRouter): RouterDiagram {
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
    const proviso = from.appendChild(element("span", { class: "proviso" }));
    from.style.gridRow = `${index + 1}`;
    const path = canvas.appendChild(document.createElementNS(SVG, "path"));
    path.classList.toggle("dead", route.dead);
    path.setAttribute("stroke-width", `${THINNEST + (THICKEST - THINNEST) * Math.sqrt(route.models / mostModels)}`);
    return { from, proviso, path, to: outcomes.get(route) ?? from };
  });
  const view = element("div", { class: "diagram" }, canvas, [...new Set(wires.flatMap(({ from, to }) => [from, to]))]);

  const drawWires = (): void => {
    const curves = wires.map(({ from, to }) => curve(from, to));
    wires.forEach(({ path }, index) => path.setAttribute("d", curves[index] ?? ""));
  };
  const resizes = new ResizeObserver(drawWires);
  for (const box of view.querySelectorAll("div")) resizes.observe(box);

  return {
    view,
    light(routings) {
      view.classList.toggle("routing", routings !== undefined);
      for (const lit of view.querySelectorAll(".taken, .possible")) lit.classList.remove("taken", "possible");
      for (const { proviso } of wires) fill(proviso);
      for (const { index, certain, condition } of routings ?? []) {
        const wire = wires[index];
        if (!wire) continue;
        for (const part of [wire.from, wire.path, wire.to]) part.classList.add(certain ? "taken" : "possible");
        if (condition !== undefined) fill(wire.proviso, "for this id, if ", code(condition));
      }
    },
  };
}

function curve(from: HTMLElement, to: HTMLElement): string {
  const [x1, y1] = [from.offsetLeft + from.offsetWidth, from.offsetTop + from.offsetHeight / 2];
  const [x2, y2] = [to.offsetLeft, to.offsetTop + to.offsetHeight / 2];
  const middle = (x1 + x2) / 2;
  return `M${x1},${y1} C${middle},${y1} ${middle},${y2} ${x2},${y2}`;
}

export function outcomeName(route: MapRoute, nameOf: (id: string) => string): string {
  return route.prompts.map(nameOf).join(", ") || (route.name === undefined ? "no prompt" : `"${route.name}"`);
}

function conditionBox(router: MapRouter, route: MapRoute, nameOf: (id: string) => string): HTMLElement {
  const line = route.path === router.path ? `${route.line}` : `${route.path.split("/").at(-1)}:${route.line}`;
  return element(
    "div",
    { class: route.dead ? "route dead" : "route" },
    element("span", { class: "line", title: `${route.path}:${route.line}` }, line),
    code(route.condition),
    route.dead ? badge("dead") : router.modelInputs.length > 0 && muted(count(route.models, "model")),
    element("span", { class: "for-readers" }, `gives ${outcomeName(route, nameOf)}`),
  );
}

function outcomeBox(route: MapRoute, nameOf: (id: string) => string): HTMLElement {
  const links = route.prompts.map((id) => promptLink(id, nameOf(id)));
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
