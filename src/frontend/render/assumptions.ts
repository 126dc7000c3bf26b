import { NEVER } from "../../logic/diagram.js";
import type { Draft, DraftPart } from "../../model/drafts.js";
import type { Gap, Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import type { Machine } from "../evaluator/state/machine.js";
import { declarationAt } from "../modules/scopes.js";
import { spanOf } from "../spans.js";
import { dottedName, operatorOf } from "../syntax.js";
import type { Guess } from "./inputs.js";
import type { Repository } from "./repository.js";
import { isItem } from "./variables.js";
import { functionAround } from "./way.js";
import { hasWords } from "./wording.js";

/** A function that writes less of the text than this is not worth the length of the list. */
const LEAST_SHARE = 0.02;
const SETTABLE = /^[\w$]+(?:\.[\w$]+)*(?:\([\w$."' ]*\))?$/;

/** The guesses that choose among words in code that gives some of the text, or among prompts in any other. */
export function tellingGuesses(
  { wording, naming }: Repository,
  guesses: readonly Guess[],
  parts: readonly DraftPart[],
  sending: Span,
): Guess[] {
  const lengthOf = (some: readonly DraftPart[]): number => some.reduce((sum, { text }) => sum + text.length, 0);
  const worded = parts.filter(({ text }) => hasWords(text));
  const givers = new Map<TS.Node, boolean>();
  const gives = (code: TS.Node): boolean => {
    const { path, line, endLine } = spanOf(code);
    const isInside = (span: Span): boolean => span.path === path && line <= span.line && span.line <= endLine;
    const own = lengthOf(worded.filter(({ span }) => isInside(span)));
    return isInside(sending) || own > LEAST_SHARE * lengthOf(worded);
  };
  return guesses.filter((guess) => {
    const node = guess.caller ?? guess.node;
    if (!node) return false;
    const code = functionAround(node);
    if (!givers.has(code)) givers.set(code, !ts.isSourceFile(code) && gives(code));
    return (givers.get(code) ? wording : naming).turnsOn(node);
  });
}

/** The input as the test spells it, which is a name that the reader of that code knows. */
function spellingOf({ name, node, caller }: Guess): string | undefined {
  if (!node) return name;
  const isCompared = ts.isBinaryExpression(node.parent) && node.parent.right === node;
  const isFallback = ts.isBinaryExpression(node) && /^(?:\?\?|\|\|)$/.test(operatorOf(node));
  const subject = isFallback ? node.left : isCompared ? node.parent.left : node;
  const spelled = ts.isExpression(subject) ? dottedName(subject)?.replace(/\.(?:length|size)$/, "") : undefined;
  const declared = (declarationAt(node, (spelled ?? name ?? "").split(".")[0]!) as TS.NamedDeclaration | undefined)
    ?.name;
  if (declared && ts.isIdentifier(declared) && isItem(declared)) return undefined;
  const isSameInput = spelled !== undefined && (name === spelled || name?.endsWith(`.${spelled}`));
  return isSameInput || spelled === undefined || caller ? name : spelled;
}

export function assumptionsOf(m: Machine, guesses: readonly Guess[]): Draft["assumed"] {
  const byName = new Map<string, Draft["assumed"][number]>();
  for (const guess of guesses) {
    const name = spellingOf(guess)?.replace(/^this\.(?:props\.)?/, "");

    if (name === undefined || !SETTABLE.test(name) || name in globalThis || guess.when === NEVER) continue;
    const old = byName.get(name);
    byName.set(name, { name, value: old?.value ?? guess.value, when: m.logic.or(old?.when ?? NEVER, guess.when) });
  }
  return [...byName.values()];
}

/** The choices that turn on the id through code that is not followed. */
export function undecided(guesses: readonly Guess[]): Gap[] {
  return guesses.flatMap(({ hidesId, node, caller, name }) => {
    if (!hidesId) return [];
    const { path, line } = spanOf((caller ?? node)!);
    return [
      {
        path,
        line,
        reason: `${name} is worked out from the model id by code that is not followed, and is taken to be absent`,
      },
    ];
  });
}
