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

/** The ids with the plain ones first, which say more about a group than a gateway's spellings of them. */
export function examplesOf(ids: readonly string[]): string[] {
  const isPlain = (id: string): boolean => /^[a-z]+-[a-z\d.-]*$/.test(id);
  const family = (id: string): string => id.slice(0, id.indexOf("-"));
  const families = groupBy(ids.filter(isPlain), family).sort((a, b) => b.length - a.length);
  const leaders = families.map((same) => same.reduce((best, id) => (id.length < best.length ? id : best)));
  return [...new Set([...leaders, ...families.flat(), ...ids])];
}
