import { messagesFor } from "../../logic/rendering.js";
import type { Draft, DraftOptions } from "../../model/drafts.js";
import { PromptwireError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import { nearestNames } from "../../prose/nearest.js";
import type { Codebase } from "../modules/codebase.js";
import { someName } from "../syntax.js";
import { likelyMain, requestNamed } from "./choose.js";
import { type Drafted, draftOf } from "./draft.js";
import { Repository } from "./repository.js";

/** After so many steps, the less likely requests are left out. They grow with the repository, as a check does. */
const EFFORT = { least: 30_000, perCharacter: 0.01, most: 200_000 };

/** A name that had no effect is still known if the code that ran spells it, as in a branch that was not taken. */
function checkNames(names: readonly string[], results: readonly Drafted[]): void {
  const functions = results.flatMap(({ followed }) => [...followed]);
  const isSpelt = (name: string): boolean =>
    functions.some((code) => name.split(".").every((word) => someName(code, (used) => used === word)));
  const unknown = names.find((name) => !results.some(({ used }) => used.has(name)) && !isSpelt(name));
  if (unknown === undefined) return;
  const known = results.flatMap(({ draft }) => draft.inputs);
  const nearest = nearestNames(unknown, [...known, ...known.map((name) => name.slice(name.indexOf(".") + 1))]);
  const hint =
    nearest.length > 0 ? `Did you mean ${nearest.join(" or ")}?` : "Render without it to see what is assumed.";
  throw new PromptwireError(`No input of the request is named "${unknown}". ${hint}`);
}

/** The length of the system text, and then of all text. Without an id, for a model that no test knows. */
function sizesOf(draft: Draft, modelId = ""): [system: number, all: number] {
  const messages = messagesFor(draft, modelId);
  const lengthOf = (some: typeof messages): number => some.reduce((sum, { text }) => sum + text.length, 0);
  return [lengthOf(messages.filter(({ role }) => role === "system")), lengthOf(messages)];
}

/**
 * Evaluates requests along their whole way, with the model id left open. The main one is first: of those that take the
 * most of the given inputs, the one with the most system text.
 */
export function draftsOf(codebase: Codebase, model: Model, options: DraftOptions = {}): Draft[] {
  const chosen = options.requests?.map((name) => requestNamed(model, name)) ?? likelyMain(model);
  if (chosen.length === 0) return [];
  const repository = new Repository(codebase, model);
  const size = codebase.productionSources.reduce((sum, path) => sum + codebase.textOf(path).length, 0);
  const results: Drafted[] = [];
  for (const request of chosen) {
    const hasMain = results.some(({ draft }) => sizesOf(draft, options.modelId)[0] > 0);
    const allowed = Math.min(EFFORT.most, hasMain ? EFFORT.least + size * EFFORT.perCharacter : Infinity);
    if (options.requests || repository.effort < allowed) results.push(draftOf(repository, request, options));
  }
  checkNames(Object.keys(options.set ?? {}), results);
  return results
    .map(({ draft, used }) => ({ draft, given: used.size, sizes: sizesOf(draft, options.modelId) }))
    .sort((a, b) => b.given - a.given || b.sizes[0] - a.sizes[0] || b.sizes[1] - a.sizes[1])
    .map(({ draft }) => draft);
}
