import { count, number } from "../../wording.js";
import { element, fill, type Child } from "./dom.js";

export function badge(kind: string, text = kind): HTMLElement {
  return element("span", { class: `badge ${kind}` }, text);
}

export function muted(...children: Child[]): HTMLElement {
  return element("span", { class: "muted" }, children);
}

export function code(text: string): HTMLElement {
  return element("code", {}, text);
}

/** A path or id with its folders faded, so that the eye finds the name. */
export function idLabel(id: string): HTMLElement {
  const cut = id.lastIndexOf("/") + 1;
  return element("code", { class: "id" }, muted(id.slice(0, cut)), element("wbr"), element("b", {}, id.slice(cut)));
}

/** Prompt text with its run-time values marked. */
export function markedText(text: string): Child {
  return text.split(/(‹[^‹›\n]*›)/).map((part, index) => (index % 2 === 0 ? part : element("var", {}, part)));
}

/** Long text scrolls, so it must be reachable by keyboard. */
export function textBox(...children: Child[]): HTMLElement {
  return element("pre", { tabindex: "0" }, children);
}

/** Its body is built when first opened, which keeps a page of hundreds of them quick. */
export function disclosure(summary: Child, body: () => Child, open = false): HTMLDetailsElement {
  const holder = element("div", { class: "body" });
  const details = element("details", open ? { open: "" } : {}, element("summary", {}, summary), holder);
  if (open) fill(holder, body());
  else details.addEventListener("toggle", () => fill(holder, body()), { once: true });
  return details;
}

export function searchBox(label: string, onChange: (matches: (text: string) => boolean) => void): HTMLInputElement {
  const input = element("input", { type: "search", "aria-label": label, placeholder: label, spellcheck: "false" });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().split(/\s+/);
    onChange((text) => {
      const folded = text.toLowerCase();
      return words.every((word) => folded.includes(word));
    });
  });
  return input;
}

export interface Listing<Item> {
  noun: string;
  items: readonly Item[];
  searchText(item: Item): string;
  draw(item: Item): HTMLElement;
}

const FIRST_ITEMS = 10;

/** The first few items, a button for the rest, and a search over all of them. */
export function searchableList<Item>(listing: Listing<Item>): Child {
  const { noun, items } = listing;
  if (items.length === 0) return element("p", { class: "muted" }, "None.");
  const holder = element("div", { class: "list" });
  const status = element("span", { class: "muted", role: "status" });
  const drawn = new Map<Item, HTMLElement>();
  const rowOf = (item: Item): HTMLElement => {
    const row = drawn.get(item) ?? listing.draw(item);
    drawn.set(item, row);
    return row;
  };
  const show = (matching: readonly Item[]): void => {
    const rest = matching.slice(FIRST_ITEMS);
    const more = element("button", { type: "button", class: "more" }, `Show ${number(rest.length)} more`);
    more.addEventListener("click", () => {
      const rows = rest.map(rowOf);
      fill(holder, matching.map(rowOf));
      (rows[0]?.querySelector("summary") ?? rows[0])?.focus();
    });
    fill(holder, matching.slice(0, FIRST_ITEMS).map(rowOf), rest.length > 0 && more);
    fill(status, `${number(matching.length)} of ${count(items.length, noun)}`);
  };
  show(items);
  const search = searchBox(`Search ${noun}s`, (matches) =>
    show(items.filter((item) => matches(listing.searchText(item)))),
  );
  return [items.length > FIRST_ITEMS && element("div", { class: "tools" }, search, status), holder];
}
