import type { Printer } from "../../../logic/print.js";
import type { TextFact } from "../../../model/text-facts.js";
import type { Machine } from "../../evaluator/state/machine.js";
import type { Piece } from "./pieces.js";

export const textFactsOf: (m: Machine, printer: Printer, pieces: readonly Piece[]) => TextFact[] = () => [];
