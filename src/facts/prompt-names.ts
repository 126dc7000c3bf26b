import { shortNames } from "../prose/phrases.js";
import { fact } from "./facts.js";

/** Gives the shortest ending of a prompt's id that no other prompt has. */
export const promptNames = fact((facts) => shortNames(facts.model.prompts.map(({ id }) => id)));
