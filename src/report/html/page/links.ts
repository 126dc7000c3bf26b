import type { Place } from "../../../model/results.js";
import { shortPaths } from "../../short-names.js";
import { place } from "../../wording.js";
import { map, requests, tools } from "./atlas.js";
import { element, type Child } from "./dom.js";
import { addressOf, type State } from "./state.js";
import { code } from "./widgets.js";

const idsOf = (items: readonly { id: string }[]): Set<string> => new Set(items.map(({ id }) => id));

const KEYS = {
  prompts: idsOf(map.prompts),
  routers: idsOf(map.routers),
  builders: idsOf(map.builders),
  requests: idsOf(requests),
  tools: new Set(tools.map(({ name }) => name)),
};

export type Linked = keyof typeof KEYS;

const shortName = shortPaths(Object.values(KEYS).flatMap((keys) => [...keys]));

export function link(target: State, ...label: Child[]): HTMLAnchorElement {
  return element("a", { href: addressOf(target) }, label);
}

/** Plain text for an item that the map leaves out, as one narrowed by a path does. */
export function linkTo(view: Linked, item: string, label = shortName(item), line?: number): HTMLElement {
  const shown = KEYS[view].has(item) ? link({ view, item, line: line?.toString() }, code(label)) : code(label);
  shown.title = item;
  return shown;
}

/** A function, in the first view that has it. */
export function functionLink(id: string, line?: number): HTMLElement {
  const view = (["routers", "requests"] as const).find((each) => KEYS[each].has(id)) ?? "builders";
  return linkTo(view, id, undefined, line);
}

export function linksTo(view: Linked, items: readonly string[]): Child {
  return items.map((item, index) => [index > 0 && ", ", linkTo(view, item)]);
}

/** A place, as a link to its line in the first of the candidates that its file holds, or else to `fallback`. */
export function placeLink(
  at: Place,
  candidates: Partial<Record<Linked, readonly string[]>>,
  fallback?: State,
): HTMLElement {
  const isInFile = (id: string): boolean => id === at.path || id.startsWith(`${at.path}#`);
  const ids = { ...candidates, prompts: [at.path, ...(candidates.prompts ?? [])] };
  for (const view of ["routers", "prompts", "requests"] as const) {
    const item = ids[view]?.find((id) => isInFile(id) && KEYS[view].has(id));
    if (item !== undefined) return linkTo(view, item, place(at), at.line);
  }
  const tool = tools.find(({ name, path }) => path === at.path && ids.tools?.includes(name));
  if (tool) return linkTo("tools", tool.name, place(at));
  return fallback ? link(fallback, code(place(at))) : code(place(at));
}
