import { visibleBlock } from "../../visible.js";

export type Child = Node | string | false | undefined | readonly Child[];

/** The only way in which the page makes elements. A string always becomes a text node, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  append(created, children);
  return created;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren();
  append(parent, children);
}

function append(parent: Element, child: Child): void {
  if (child === false || child === undefined) return;
  if (typeof child === "string") parent.append(visibleBlock(child));
  else if (child instanceof Node) parent.append(child);
  else for (const each of child) append(parent, each);
}
