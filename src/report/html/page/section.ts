import { groupBy } from "../../../model/groups.js";
import { count, number } from "../../wording.js";
import { element, fill, type Child } from "./dom.js";
import { link } from "./links.js";
import { currentState, hashOf, remember, type State, type View } from "./state.js";
import { card, choice, line, muted } from "./widgets.js";

/** One tab of the page. */
export interface Section {
  view: View;
  title: string;
  size?: number;
  draw(state: State): Child;
}

/** Items that can be searched, filtered, sorted and opened. */
export interface Listing<Item> {
  view: View;
  title: string;
  noun: string;
  items: readonly Item[];
  /** What opens it. Items that share a key open together. */
  keyOf(item: Item): string;
  name(item: Item): Child;
  /** What stands beside the name. */
  summary(item: Item): Child;
  /** Absent if the row says all. */
  details?: (item: Item, state: State) => Child;
  searchText(item: Item): string;
  filters?: { field: keyof State; label: string; valueOf: (item: Item) => string }[];
  /** The first is the usual order. */
  sorts?: Record<string, (a: Item, b: Item) => number>;
}

const FIRST_ITEMS = 100;

export function listSection<Item>(listing: Listing<Item>): Section {
  const { view, title, items } = listing;
  const draw = (state: State): Child => {
    if (state.item !== undefined) return opened(listing, state);
    return items.length === 0 ? element("p", {}, muted("None.")) : searchableList(listing, state);
  };
  return { view, title, size: items.length, draw };
}

function opened<Item>(listing: Listing<Item>, state: State): Child {
  const { view, title, noun } = listing;
  const items = listing.items.filter((item) => listing.keyOf(item) === state.item);
  return [
    element("p", {}, link({ view }, `← ${title}`)),
    items.length === 0 && element("p", {}, `This map has no ${noun} "${state.item}".`),
    items.map((item) =>
      element(
        "article",
        { class: "card" },
        element("h2", {}, listing.name(item)),
        line(listing.summary(item)),
        listing.details?.(item, state),
      ),
    ),
  ];
}

/** Those whose key matches the search come before those that only mention it. */
function matching<Item>(listing: Listing<Item>, state: State): Item[] {
  const { items, filters = [], sorts = {} } = listing;
  const words = (state.search ?? "").toLowerCase().match(/\S+/g) ?? [];
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const order = (Object.entries(sorts).find(([name]) => name === state.sort) ?? Object.entries(sorts)[0])?.[1];
  const kept = items
    .filter((item) => filters.every(({ field, valueOf }) => !state[field] || state[field] === valueOf(item)))
    .filter((item) => words.length === 0 || matches(`${listing.keyOf(item)} ${listing.searchText(item)}`))
    .sort(order ?? (() => 0));
  return [...new Set([...kept.filter((item) => matches(listing.keyOf(item))), ...kept])];
}

function searchableList<Item>(listing: Listing<Item>, initial: State): Child {
  const { view, noun, items, filters = [], sorts } = listing;
  const rows = element("div", { class: "list" });
  const status = element("span", { class: "muted", role: "status" });
  const row = (item: Item): HTMLElement => {
    const name = listing.details ? link({ view, item: listing.keyOf(item) }, listing.name(item)) : listing.name(item);
    return card(line(element("span", { class: "name" }, name), listing.summary(item)));
  };
  const show = (state: State): void => {
    const found = matching(listing, state);
    const shown = state.all ? found : found.slice(0, FIRST_ITEMS);
    const more = element("a", { href: hashOf({ ...state, all: "yes" }) }, `Show all ${number(found.length)}`);
    fill(rows, shown.map(row), shown.length < found.length && more);
    fill(status, `${number(found.length)} of ${count(items.length, noun)}`);
  };
  const set = (field: keyof State) => (value: string) => {
    remember(field, value);
    show(currentState());
  };

  const label = `Search ${noun}s`;
  const search = element("input", { type: "search", "aria-label": label, placeholder: label, spellcheck: "false" });
  search.value = initial.search ?? "";
  search.addEventListener("input", () => set("search")(search.value));
  const choices = filters.map(({ field, label: name, valueOf }) => {
    const values = groupBy(items, valueOf).map(
      (alike) => [valueOf(alike[0]), `${valueOf(alike[0])} (${number(alike.length)})`] as const,
    );
    return choice(name, [["", "all"], ...values], initial[field], set(field));
  });
  const orders = Object.keys(sorts ?? {}).map((name) => [name, name] as const);
  const sorter = sorts && choice("Sort by", orders, initial.sort, set("sort"));
  show(initial);
  return [element("div", { class: "controls" }, search, choices, sorter, status), rows];
}
