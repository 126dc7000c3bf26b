import {
  ABOUT_A_PERSON,
  CODE,
  FOR_A_PERSON,
  HINT,
  HUMAN_NAME,
  INTERFACE_ELEMENT,
  MESSAGE_ELEMENT,
  PLAIN_NAME,
  PROMPT_CLASS,
  PROMPT_PLACE,
} from "../../../knowledge/prompt-names.js";
import type { Evidence } from "../../../model/prompt.js";
import {
  addressesModel,
  givesOrders,
  hasAnyCue,
  hasModelCues,
  hasModelTokens,
  isProse,
} from "../../../prose/instructions.js";
import type { Codebase } from "../../modules/codebase.js";
import { withoutCommentLines } from "../../modules/scan.js";

const HINTED_NAME = new RegExp(`${HINT}|^(?:system|SYSTEM)$`);
/** A function is named for what it returns: `buildPrompt` and `promptSection`, but not `promptUser`. */
const HINTED_BUILDER = new RegExp(
  `\\w[A-Z_]?(?:${HINT})s?(?:For\\w+)?$|(?:${HINT})s?(?:Text|Template|Section|Block|Lines|Message|Body)s?$`,
);
const HINT_IN_SOURCE = new RegExp(`(?:${HINT})\\w*|ystem\\b|YSTEM\\b`, "g");
/** What follows the name of a declaration whose value is text, or is a function, a class or an object. */
const TEXT_FOLLOWS = /["'\]]?(?:(?:: [\w<>[\]| .]{1,60})? ?=|:)\s*(?:\(\s*)?(?:["'`[]|[\w.]+ ?[`+]|\w+\(["'`]|dedent)/y;
const BODY_FOLLOWS =
  /(?:(?:: [^=\n]{1,80})? ?=|:)\s*(?:async |function|[({<]|[\w.]+\((?:[^\n]*(?:=>|function)|[{\n]))|(?:<[^>\n]*>)?\((?:[^()]|\([^()]*\)){0,1500}\)(?::[^=;{\n]{1,100})? ?\{/y;
const SENTENCE = /\w[,.:]? \w+[,.:]? \w+[,.:]? \w|[\u0400-\u1fff\u3040-\ud7ff]{4}/;

/** How far after its name the first sentence of a prompt may stand, if the name is the only evidence. */
export const NAME_REACH = 2500;

export function isHintedName(name: string): boolean {
  return HINTED_NAME.test(name) && !HUMAN_NAME.test(name) && !name.includes(".");
}

export function hasInterfaceElements(code: string): boolean {
  return INTERFACE_ELEMENT.test(code);
}

/** Chat interfaces have a `<UserMessage>` too. */
export function rendersPrompts(code: string): boolean {
  return PROMPT_CLASS.test(code) || (MESSAGE_ELEMENT.test(code) && !hasInterfaceElements(code));
}

export function hasSentence(text: string): boolean {
  return SENTENCE.test(text);
}

function namesPrompt(name: string, isValue: boolean): boolean {
  return isHintedName(name) && (isValue || (HINTED_BUILDER.test(name) && !/^prompts?$/.test(name)));
}

function isForAPerson(text: string): boolean {
  const isQuestion = /^[^.\n]*\?\s*$/.test(text) || (text.length < 100 && /[?:]\s*$/.test(text) && !text.includes("‹"));
  return isQuestion || (text.length < 400 && FOR_A_PERSON.test(text));
}

export interface Candidate {
  path: string;
  name: string;
  text: string;
  /** Whether the text is the declaration's value, as opposed to strings somewhere in a function. */
  isValue: boolean;
  /** Whether its first sentence is within `NAME_REACH` of the name. */
  isNear: boolean;
}

/** How sure it is that a declaration's text is for a model, when it is not seen to be sent. Undefined if it is not. */
export function evidenceOfWords(candidate: Candidate): Evidence | undefined {
  if (!isPromptText(candidate)) return undefined;
  return isHintedName(candidate.name) || PROMPT_PLACE.test(candidate.path) ? "declared" : "guessed";
}

function isPromptText({ path, name, text, isValue, isNear }: Candidate): boolean {
  if (hasModelTokens(text)) return /‹|\{\{/.test(text) || isHintedName(name);
  if (CODE.test(text)) return false;
  if (addressesModel(text)) return true;
  if (isForAPerson(text) || HUMAN_NAME.test(name)) return false;
  if (namesPrompt(name, isValue) && isNear) {
    if (PLAIN_NAME.test(name) || hasAnyCue(text))
      return givesOrders(text) ? isProse(text, isValue ? 4 : 8) : isValue && isProse(text, 12);
    if (givesOrders(text) && isProse(text, 12) && !ABOUT_A_PERSON.test(text)) return true;
  }
  return (
    PROMPT_PLACE.test(path) &&
    !(text.length < 400 && ABOUT_A_PERSON.test(text)) &&
    givesOrders(text) &&
    isProse(text, isValue ? 12 : 25)
  );
}

/** A test on a declaration's raw source that holds whenever `isPromptText` does, and spares assembling its text. */
export function mayBePrompt(path: string, name: string, source: string): boolean {
  return isHintedName(name) || PROMPT_PLACE.test(path) || hasModelCues(source) || hasModelTokens(source);
}

/** Looks at the source after a name, up to the end of its statement or property if the layout shows that. */
function mayBePromptValue(source: string): boolean {
  const [, single] = /^[^"'`[\n]*\s*"([^"\\\n]*)"(?:[,;]|\n(?!\s*[+.]))/.exec(source) ?? [];
  if (single !== undefined && isForAPerson(single)) return false;
  const records = /^[^"'`[\n]*\[\s*\{[^]*?(?:\}\s*,?\s*\]|$)/.exec(source)?.[0];
  const value =
    records ??
    single ??
    /^[^`]*?["'\])][,;]?\n(?!\s*[+.\]/"'`])|^[^`]*`[^`]*`[,;]\n(?!\s*["'`.])/.exec(source)?.[0] ??
    source;
  return givesOrders(value) || (hasSentence(value) && (value.match(/\p{L}{2}[ ,.]|[^\0-\u2bff]/gu)?.length ?? 0) >= 9);
}

function hasNamedPrompt(code: string): boolean {
  for (const { 0: ending, index } of code.matchAll(HINT_IN_SOURCE)) {
    const end = index + ending.length;
    TEXT_FOLLOWS.lastIndex = BODY_FOLLOWS.lastIndex = end;
    const isValue = TEXT_FOLLOWS.test(code);
    if (!isValue && !BODY_FOLLOWS.test(code)) continue;
    const name = (/[\w$.]*$/.exec(code.slice(Math.max(0, index - 50), index))?.[0] ?? "") + ending;
    if (!namesPrompt(name, isValue)) continue;
    const rest = code.slice(end, end + NAME_REACH + 200);
    if (isValue ? mayBePromptValue(rest) : givesOrders(rest.split(/\n\};?\n/, 1)[0] ?? rest)) return true;
  }
  return false;
}

/** The text prefilter: false only for source in which `isPromptText` can hold for nothing. */
function hasPromptSigns(path: string, code: string): boolean {
  if (PROMPT_PLACE.test(path) && givesOrders(code)) return true;
  if (path.endsWith("x") && rendersPrompts(code)) return true;
  return hasNamedPrompt(code) || hasModelCues(code) || hasModelTokens(code);
}

export function mayHoldPrompts(codebase: Codebase, path: string): boolean {
  return codebase.search("prompt-signs", path, (text) => hasPromptSigns(path, withoutCommentLines(text))) ?? false;
}
