import { list } from "../report/wording.js";

/** "Did you mean …?", or nothing if no candidate is close. */
export async function suggestion(
  wanted: string,
  candidates: readonly string[],
  prefix = "",
): Promise<string | undefined> {
  const { nearestNames } = await import("../prose/nearest.js");
  const names = nearestNames(wanted, candidates, 2).map((name) => prefix + name);
  return names.length === 0 ? undefined : `Did you mean ${list(names, Infinity, "or")}?`;
}
