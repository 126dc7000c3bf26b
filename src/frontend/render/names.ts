import { MODEL_HOLDERS } from "../../knowledge/input-names.js";
import { CONVERSATION_NAMES, FLAG_PREFIXES } from "../../knowledge/rendering.js";
import { oneOf } from "../../knowledge/words.js";
import { roleOfInput } from "../../logic/input-names.js";
import { childrenOf, keyOf, printTerm } from "../../logic/terms.js";
import type { Term } from "../../model/condition.js";
import type { TS } from "../compiler.js";

/** Starts the label of a value that stands for text which was lost. */
export const NOT_FOLLOWED = "not followed: ";

const DOTTED = /^[\w$#]+(?:\(\))?(?:\.[\w$#]+(?:\(\))?)*$/;
const FLAG = new RegExp(`(?:^|\\.)_?${oneOf(FLAG_PREFIXES)}[A-Z_][^.]*$`);
/** `promptForModel` is no model. */
const RELATED = /[a-z](?:For|By|Per|With|From|Of)[A-Z][^.]*$/;
/** Nearly all names fail this quick test. */
const MODEL_CUE = new RegExp(`${oneOf(MODEL_HOLDERS)}|api`, "i");
const CONVERSATION = new RegExp(`${oneOf(CONVERSATION_NAMES)}\\b`, "i");

/** The name that an input goes by: `input.agent.name`, or `config.getModel()` for the result of a call. */
export function nameOf(term: Term): string | undefined {
  if (term.op === "input") return term.name;
  if (term.op === "unknown") return term.label.replaceAll("?.", ".");
  const owner = term.op === "field" ? nameOf(term.of) : undefined;
  return term.op === "field" && owner !== undefined ? `${owner}${owner && "."}${term.name}` : undefined;
}

/** The same for one value on every run, which the serial of an unknown is not. */
export function placeOf(term: Term): string {
  if (term.op === "field") return `${placeOf(term.of)}.${term.name}`;
  return term.op === "input" ? keyOf(term) : printTerm(term);
}

/** Tells apart the inputs of different declarations that share a name. */
export function originOf(node: TS.Node): string {
  return `${node.getSourceFile().fileName}:${node.pos}`;
}

/** The inputs that a formula is made of. A list stands for its length. */
export function inputsIn(term: Term): Term[] {
  const isLength = term.op === "field" && (term.name === "length" || term.name === "size");
  return !isLength && nameOf(term) !== undefined ? [term] : childrenOf(term).flatMap(inputsIn);
}

export function endsWithName(path: string, tail: string): boolean {
  return path === tail || path.endsWith(`.${tail}`);
}

export function namesModel(name: string): boolean {
  if (!MODEL_CUE.test(name)) return false;
  return (
    DOTTED.test(name) && !FLAG.test(name) && !RELATED.test(name) && roleOfInput(name.replaceAll("()", "")) === "model"
  );
}

/** Whether an input is an object that describes the model, by its name. */
export function holdsId(term: Term): boolean {
  return namesModel(`${nameOf(term)}.id`);
}

/** Whether a run-time list seems to be the turns so far, which are shown by their name and not taken to be empty. */
export function namesConversation(name: string): boolean {
  return CONVERSATION.test(name);
}
