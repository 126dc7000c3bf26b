import type { Span } from "../model/span.js";
import { fact, type Facts } from "./facts.js";

const keyOf = ({ path, endLine, endColumn }: Span): string => `${path}:${endLine}:${endColumn}`;

const sendingCalls = fact(({ model }) => new Set(model.requests.flatMap(({ chain }) => chain.map(keyOf))));

/** Whether a call sends a request, itself or through the function that it calls. */
export function isOnWayToModel(facts: Facts, call: Span): boolean {
  return sendingCalls(facts).has(keyOf(call));
}
