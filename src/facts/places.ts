import type { Span } from "../model/span.js";

export function keyOfSpan({ path, line, column }: Span): string {
  return `${path}:${line}:${column}`;
}

/** One place can be seen in the evaluation of several functions. */
export function groupBySpan<Item extends { span: Span }>(items: Iterable<Item>): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOfSpan(item.span));
    if (group) group.push(item);
    else groups.set(keyOfSpan(item.span), [item]);
  }
  return [...groups.values()];
}

/** `name` of `path#name`, without the number that tells namesakes apart. */
export function nameOf(id: string): string {
  return id.slice(id.lastIndexOf("#") + 1).replace(/~\d+$/, "");
}
