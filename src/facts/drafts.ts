import type { Draft } from "../model/drafts.js";
import { fact } from "./facts.js";

/** The likely main requests with the model id left open, the one with the most system text first. */
export const drafts = fact((facts): Draft[] => facts.draft?.({}) ?? []);
