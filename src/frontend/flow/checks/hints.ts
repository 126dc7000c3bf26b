import { PROMPT_TEMPLATE_CALLS } from "../../../knowledge/template-engines.js";
import { oneOf } from "../../../knowledge/words.js";
import type { Codebase } from "../../modules/codebase.js";

/** Reasons, visible in a file's raw text, to parse it although it holds no prompt. */
export const Hint = {
  filler: 1,
  modelTest: 2,
  markerSearch: 4,
  inertInterpolation: 8,
  sizedModelId: 16,
  promptTemplate: 32,
} as const;

const FILLER =
  /\.(?:replace(?:All)?|split)\(\s*(?:["'`](?:\{\{|\{[\w$]|\\?\$[{A-Z])|\/(?:\\?\{|\\\$[\\{(A-Z])|new RegExp\(\s*["'`]\\*[{$])/;
const QUOTED_SLOT = /=\s*["'](?:\{\{\s*[\w.]+\s*\}\}|\$?\{\w+\}|\$[A-Z_]{3,})["']/;
export const STRING_TEST = /\.(?:includes|startsWith|endsWith|indexOf)\(/g;
export const STRING_SEARCH = /\.(?:includes|startsWith|endsWith|indexOf|lastIndexOf|split)\(/g;
const PROMPT_SUBJECT =
  /(?:prompt|(?<!sub|file|eco|operating)system|instructions)(?:\.?(?:text|message|content))?(?:\[\w+\])?[?!]?(?:\s*(?:\?\?|\|\|)\s*["']{2}\)|\))?$/i;
const QUOTED_LINE =
  /(?:^|[(=,:+?[]|return)\s*(["'])(?:(?!\1)[^`])*?\$\{[A-Za-z_$][\w$.]*\}(?:(?!\1)[^`])*\1\s*(?:[,;)\]}+]|$)/;
export const PROMPT_TEMPLATE_CALL = new RegExp(`\\b${oneOf(new Set(PROMPT_TEMPLATE_CALLS))}[(<]`);
const PARAMETER_COUNT = /-\d{1,3}[bB]["':-]/;
const THREE_WORDS = /[a-z]{2} [a-z]+ [a-z]{2}/i;
const LONGEST_LINE = 2000;

/** Whether an expression, by the name that it ends in, is a prompt. */
export function isPromptSubject(source: string): boolean {
  return PROMPT_SUBJECT.test(source.replace(/\??\.(?:toLowerCase|trim\w*)\(\)/g, ""));
}

function hasSearchOfPrompt(text: string): boolean {
  for (const { index } of text.matchAll(STRING_SEARCH)) {
    const isShortLiteral = /^\.\w+\((["'`]).{0,4}\1/.test(text.slice(index, index + 20));
    if (!isShortLiteral && isPromptSubject(text.slice(Math.max(0, index - 48), index))) return true;
  }
  return false;
}

function hasQuotedInterpolation(text: string): boolean {
  for (let at = text.indexOf("${"); at !== -1;) {
    const start = text.lastIndexOf("\n", at) + 1;
    const end = text.indexOf("\n", at);
    const line = text.slice(start, end === -1 ? undefined : end);
    const opensInTemplate = line.lastIndexOf("`", at - start) !== -1;
    if (!opensInTemplate && line.length < LONGEST_LINE && THREE_WORDS.test(line) && QUOTED_LINE.test(line)) return true;
    at = end === -1 ? -1 : text.indexOf("${", end);
  }
  return false;
}

function hintsIn(text: string): number {
  let hints = 0;
  if (text.includes(".replace") && (FILLER.test(text) || QUOTED_SLOT.test(text))) hints |= Hint.filler;
  if (/model/i.test(text) && (text.search(STRING_TEST) !== -1 || text.includes("/.test("))) hints |= Hint.modelTest;
  if (hasSearchOfPrompt(text)) hints |= Hint.markerSearch;
  if (hasQuotedInterpolation(text)) hints |= Hint.inertInterpolation;
  if (PARAMETER_COUNT.test(text)) hints |= Hint.sizedModelId;
  if (PROMPT_TEMPLATE_CALL.test(text)) hints |= Hint.promptTemplate;
  return hints;
}

/** Every bit is set when the prefilter is off. */
export function hintsOf(codebase: Codebase, path: string): number {
  return codebase.parsesEverything ? ~0 : (codebase.search("hints", path, hintsIn) ?? 0);
}
