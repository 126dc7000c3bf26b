import { type Group, groupBy } from "../model/groups.js";
import type { Place } from "../model/results.js";
import type { Span } from "../model/span.js";

export function keyOfSpan({ path, line, column }: Span): string {
  return `${path}:${line}:${column}`;
}

/** One place can be seen in the evaluation of several functions. */
export function groupBySpan<Item extends { span: Span }>(items: Iterable<Item>): Group<Item>[] {
  return groupBy(items, ({ span }) => keyOfSpan(span));
}

export function placeOf({ path, line }: Span): Place {
  return { path, line };
}

/** `name` of `path#name`, without the number that tells namesakes apart. */
export function nameOf(id: string): string {
  return id.slice(id.lastIndexOf("#") + 1).replace(/~\d+$/, "");
}
