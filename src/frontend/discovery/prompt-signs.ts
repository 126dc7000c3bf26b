import { addressesModel, givesOrders, hasModelCues, hasModelTokens, isProse } from "../../prose/instructions.js";

const HINT =
  "[Pp]rompt|PROMPT|[Ii]nstruction|INSTRUCTION|[Rr]eminder|REMINDER|[Pp]ersona(?![l])|PERSONA(?!L)|[Pp]reamble|PREAMBLE|[sS]ystem(?:Message|Msg)|SYSTEM_(?:MESSAGE|MSG)|Guidance|GUIDANCE|(?:ool|OOL_)(?:Description|DESCRIPTION)";
const HINTED_NAME = new RegExp(`${HINT}|^(?:system|SYSTEM)$`);
/** `promptForKey` asks a person, and `installInstructions` tells one. */
const HUMAN_NAME =
  /^_?(?:prompt|PROMPT_)(?:For|User|And|To|Yes|Confirm|Select|Input|Choice|FOR_|USER_)|prompter|(?:install|setup|login|signin|upgrade|confirm|permission|approval|shell|terminal|password)_?(?:prompt|instruction)|(?:label|title|placeholder|tooltip|error|warning|hint|help|css|html|sql|regex|pattern|schema|command|dialog|modal|view|button|picker)s?$/i;
const HINTED_DECLARATION = new RegExp(
  `(?:${HINT})\\w*["']?(?:(?:: [\\w<>[\\]| .]{1,60})? ?=(?![=>])|: ?(?=[\\n"'\`[({]|dedent|async|function)|(?:<[^>\\n]*>)?\\((?:\\n|[^\\n]*\\{$)| extends )|\\b(?:system|SYSTEM)(?::| =)\\s*["'\`[]`,
  "gm",
);
const PROMPT_PLACE = /(?:^|\/)(?:system-)?prompts?\/|(?:[Pp]rompts?|[Ii]nstructions)\.\w+$/;
const PROMPT_ELEMENT = /extends \w*Prompt\w*|<(?:System|User|Assistant)Message\b/;
const SENTENCE_IN_SOURCE =
  /["'`>][^"'`;=]{0,200}?(?:[A-Za-z][a-z]*,? [a-z]+,? [a-z]+,? [a-z]+|[^\0-\u036f\u2000-\u2bff]{4})/;
const FOR_A_PERSON =
  /[[(]y(?:es)?\/no?[\])]|^(?:Please )?(?:Enter|Select|Choose|Press|Click|Paste|Type|Pick|Sign in|Log in|Are you sure|Do you want|Would you like)\b|\b(?:[Pp]ress (?:Enter|Esc|Ctrl|any key)|[Cc]lick (?:on|the|here))\b/;
const CODE =
  /^\s*(?:<!doctype|<html|<svg|<div|<\?xml|#!\/|(?:SELECT|INSERT INTO|CREATE TABLE|UPDATE|DELETE FROM) [^]*\b(?:FROM|VALUES|SET|WHERE|KEY)\b)/i;
const TRANSLATIONS = /(?:^|\/)(?:i18n|l10n|locales?|translations?)(?:\/|\.\w+$)/i;

/** How far after its name the first sentence of a prompt may stand, if the name is the only evidence. */
export const NAME_REACH = 2500;

export function isHintedName(name: string): boolean {
  return HINTED_NAME.test(name) && !HUMAN_NAME.test(name);
}

export function isTranslation(path: string): boolean {
  return TRANSLATIONS.test(path);
}

export function rendersPrompts(code: string): boolean {
  return PROMPT_ELEMENT.test(code);
}

function isForAPerson(text: string): boolean {
  return text.length < 400 && (FOR_A_PERSON.test(text) || /^[^.\n]*\?\s*$/.test(text));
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

/** Whether a declaration's text is meant for a model. */
export function isPromptText({ path, name, text, isValue, isNear }: Candidate): boolean {
  if (hasModelTokens(text)) return /‹|\{\{/.test(text) || isHintedName(name);
  if (CODE.test(text)) return false;
  if (addressesModel(text)) return true;
  if (isForAPerson(text) || HUMAN_NAME.test(name)) return false;
  if (isHintedName(name) && isNear) return givesOrders(text) ? isProse(text) : isValue && isProse(text, 12);
  return PROMPT_PLACE.test(path) && givesOrders(text) && isProse(text, isValue ? 12 : 25);
}

/** The text prefilter: false only for source in which `isPromptText` can hold for nothing. */
export function mayHoldPrompts(path: string, code: string): boolean {
  if (isTranslation(path)) return false;
  if (PROMPT_PLACE.test(path) && givesOrders(code)) return true;
  if (path.endsWith("x") && rendersPrompts(code)) return true;
  for (const { index } of code.matchAll(HINTED_DECLARATION)) {
    if (SENTENCE_IN_SOURCE.test(code.slice(index, index + NAME_REACH + 200))) return true;
  }
  return hasModelCues(code) || hasModelTokens(code);
}
