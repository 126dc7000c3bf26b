import { groupBy } from "../model/groups.js";
import type { MapRouter } from "../model/results.js";

/** Names each path or id by the fewest trailing folders that tell it from the others. */
export function shortPaths(ids: readonly string[]): (id: string) => string {
  const names = new Map<string, string>();
  let pending = [...new Set(ids)];
  for (let depth = 1; pending.length > 0; depth++) {
    const tail = (id: string): string => id.split("/").slice(-depth).join("/");
    pending = groupBy(pending, tail).flatMap((alike) => {
      if (alike.length > 1) return alike;
      names.set(alike[0], tail(alike[0]));
      return [];
    });
  }
  return (id) => names.get(id) ?? id;
}

/** Short names for what a router gives. A constant in the router's own file needs no path. */
export function promptNamesIn({ path, routes }: MapRouter): (id: string) => string {
  const short = shortPaths(routes.flatMap((route) => route.prompts));
  return (id) => (id.startsWith(`${path}#`) ? id.slice(path.length + 1) : short(id));
}
