import type { Call } from "../model/builders.js";
import { indexBy } from "../model/groups.js";

/** Gives a function and all that call it, directly or through other routers and builders. */
export function callersIn(calls: readonly Call[]): (callee: string) => Set<string> {
  const byCallee = indexBy(calls, ({ callee }) => callee);
  return (callee) => {
    const reached = new Set([callee]);
    for (const id of reached) for (const { caller } of byCallee.get(id) ?? []) reached.add(caller);
    return reached;
  };
}
