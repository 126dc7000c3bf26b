import { TOOL_HANDLERS } from "../../../knowledge/text-fields.js";
import { ALWAYS } from "../../../logic/diagram.js";
import type { Printer } from "../../../logic/print.js";
import { isImpossible } from "../../../logic/solve.js";
import type { Span } from "../../../model/span.js";
import type { GarbledValue, TextFact } from "../../../model/text-facts.js";
import { ts, type TS } from "../../compiler.js";
import type { Filling, GarbledUse, Spot } from "../../evaluator/libraries/text-notes.js";
import { refusedFillings } from "../../evaluator/libraries/templates/own-fillers.js";
import type { Machine } from "../../evaluator/state/machine.js";
import { spanOf } from "../../spans.js";
import { contains, isFunction, nameText, sourceOf } from "../../syntax.js";
import { bareNameOf, idOf, promptAround } from "../functions.js";
import { type Piece, spanOfWord } from "./pieces.js";
import { promisesInText } from "./promises.js";
import { repeatsIn } from "./repeats.js";

function placeOf(
  m: Machine,
  { leaf, text, prompt }: Spot,
  call: TS.Node,
): { span: Span; source: string; prompt?: string } {
  const word = leaf.kind === "constant" && leaf.offset !== undefined && spanOfWord(m, leaf, leaf.offset, text);
  const node = ("node" in leaf && leaf.node) || call;
  const isInCall = leaf.kind === "constant" || contains(call, node);
  return { span: word || spanOf(isInCall ? node : call), source: text, prompt: prompt ?? promptAround(node) };
}

function factsOfFilling(
  m: Machine,
  { engine, call, supplier = m.root, slots, keys, names, prompt }: Filling,
): TextFact[] {
  if (prompt === undefined && !engine?.isForPrompts) return [];
  const spareKeys = names ? [...keys.keys()].filter((key) => !names.has(key)) : [];
  const lacksSome = slots.some(({ isSupplied }) => !isSupplied);
  const about = {
    engine: engine?.name,
    missing: engine?.missing ?? "throws",
    call: spanOf(call),
    within: idOf(supplier),
  };
  return [
    ...slots.flatMap(({ name, isSupplied, isEscaped, ...spot }): TextFact[] => {
      const place = placeOf(m, spot, call);
      const slot: TextFact = { kind: "slot", ...place, ...about, name, isSupplied, spareKeys };
      const escaped: TextFact = {
        kind: "garbled",
        ...place,
        as: "html",
        condition: "always",
        engine: engine?.name,
        because: about.call,
      };
      return isEscaped ? [slot, escaped] : [slot];
    }),
    // Beside a slot with no value, a spare key is the same mistake.
    ...[...keys].map(([source, node]): TextFact => ({
      kind: "key",
      span: spanOf((node as TS.NamedDeclaration).name ?? node),
      source,
      prompt,
      isUsed: lacksSome || !spareKeys.includes(source),
      openSlots: spareKeys.length > 0 ? [...names!].filter((name) => !keys.has(name)) : [],
    })),
  ];
}

/** The template or the sum that a value is written into. */
function textAround({ parent }: TS.Node): TS.Node {
  let whole = ts.isTemplateSpan(parent) ? parent.parent : parent;
  while (ts.isBinaryExpression(whole.parent) && whole.parent.operatorToken.kind === ts.SyntaxKind.PlusToken)
    whole = whole.parent;
  return whole;
}

/** The pieces of output that are written together with a value. */
function piecesBeside(node: TS.Node, pieces: readonly Piece[]): Piece[] {
  const whole = textAround(node);
  return pieces.filter((piece) => piece.node !== undefined && contains(whole, piece.node));
}

function promptOfPieces(node: TS.Node, [first]: readonly Piece[], all: readonly Piece[]): string | undefined {
  return first?.innermost ?? promptAround(node) ?? all.find((it) => it.output === first?.output && it.prompt)?.prompt;
}

function garbledValue(m: Machine, printer: Printer, use: GarbledUse, pieces: readonly Piece[]): GarbledValue[] {
  const { logic } = m;
  const { node, as, because, isByType } = use;
  const beside = piecesBeside(node, pieces);
  const returns = logic.not(m.thrown);
  const when = logic.and(use.when, logic.any(beside.map((piece) => piece.when)));
  if (isImpossible(logic, logic.and(when, returns)) || (isByType && when !== ALWAYS)) return [];
  const prompt = promptOfPieces(node, beside, pieces);
  const condition = printer.print(when, returns);
  return [
    {
      kind: "garbled",
      span: spanOf(node),
      source: sourceOf(node),
      prompt,
      as,
      condition,
      because: because && spanOf(because),
    },
  ];
}

/** Whether the text is thrown or returned by a function that has the name of a tool's handler. */
function isAnswerOfHandler(node: TS.Node): boolean {
  const exit = ts.findAncestor(node, ts.isStatement);
  const owner = ts.findAncestor(node, isFunction);
  const leaves = exit !== undefined && (ts.isThrowStatement(exit) || ts.isReturnStatement(exit));
  return leaves && owner !== undefined && TOOL_HANDLERS.includes(nameText(owner.name) ?? bareNameOf(owner));
}

function garbledPromises(m: Machine, pieces: readonly Piece[]): GarbledValue[] {
  return promisesInText(m).flatMap(({ node, because }) => {
    const beside = piecesBeside(node, pieces);
    const inHandler = beside.length === 0;
    if (inHandler && !isAnswerOfHandler(node)) return [];
    const prompt = inHandler ? undefined : promptOfPieces(node, beside, pieces);
    const place = { span: spanOf(node), source: sourceOf(node), because: spanOf(because) };
    return [{ kind: "garbled", ...place, prompt, as: "promise", condition: "always", inHandler }];
  });
}

/** What an evaluation shows about templates, and about the values that are put into text. */
export function textFactsOf(m: Machine, printer: Printer, pieces: readonly Piece[]): TextFact[] {
  const { fillings, faults, templateFiles, garbled } = m.trace.notes;
  return [
    ...[...fillings, ...refusedFillings(m)].flatMap((filling) => factsOfFilling(m, filling)),
    ...faults.flatMap(({ fault, engine, call, ...spot }): TextFact[] => {
      const place = placeOf(m, spot, call);
      const isPrompt = place.prompt !== undefined || engine.isForPrompts;
      return isPrompt ? [{ kind: "fault", ...place, fault, engine: engine.name, call: spanOf(call) }] : [];
    }),
    ...templateFiles.map(({ path, engine, call }): TextFact => ({
      kind: "file",
      span: spanOf(call),
      source: path,
      engine: engine.name,
    })),
    ...garbled.flatMap((use) => garbledValue(m, printer, use, pieces)),
    ...garbledPromises(m, pieces),
    ...repeatsIn(m, printer, pieces),
  ];
}
