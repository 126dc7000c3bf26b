import { printTerm } from "../../../logic/terms.js";
import type { Replacement } from "../../../model/builders.js";
import { ts, type TS } from "../../compiler.js";
import { spanOf } from "../../spans.js";
import { isReference, sourceOf } from "../../syntax.js";
import { describe } from "../values/text.js";
import { leavesOf, type Value } from "../values/values.js";

const NEVER_HAS_DOLLAR =
  /^(?:platform|arch|version|count|length|size|line|lines|bytes|limit|id|date|time|datetime|timestamp|timezone|today|year|mode|os|port|index|number|shell|model|provider|ide|lang|language|locale)$/i;
const KNOWN_NAME = /(?:model|provider|ide|lang|language|locale|os|shell)_?(?:name|code)$/i;
const NAME_OR_PATH = /(?:name|dir|directory|folder|path|root|cwd|worktree|workspace)(?:\(\))?$/i;

/** The replacement argument of a `replace`, if it is run-time text in which `$&` and its like may turn up. */
export function runtimeStringOf(value: Value, argument: TS.Expression): Replacement["runtimeString"] {
  if (value.kind === "function" || !isRuntimeString(value)) return undefined;
  const source = sourceOf(argument);
  if (isReference(argument) && namesPlainValue(source)) return undefined;
  return { span: spanOf(argument), source, isName: NAME_OR_PATH.test(source) };
}

function isRuntimeString(value: Value): boolean {
  return leavesOf(value).some((leaf) => {
    if (leaf.kind !== "runtime" || leaf.type === "count" || leaf.changing || leaf.hidden) return false;
    if (leaf.annotation && !admitsAnyText(leaf.annotation)) return false;
    const shown = describe(leaf).slice(1, -1);
    const converted = leaf.annotation && /^String\((.*)\)$/.exec(shown)?.[1];
    const label = converted ?? shown;
    const isEscaped = /replace(?:All)?\(\s*["'/]\\?\$|escape/i.test(
      leaf.term.op === "unknown" ? label : printTerm(leaf.term),
    );
    const isFormatted =
      /^(?:String|Number)\(|\.to\w*(?:String|Fixed)\(/.test(label) ||
      (leaf.term.op === "operator" && leaf.term.name !== "??" && converted === undefined);
    return !isEscaped && !isFormatted && !namesPlainValue(label);
  });
}

function namesPlainValue(source: string): boolean {
  const lastWord = /(?:[A-Z]?[a-z]+|[A-Z]+)(?=(?:\(\))?$)/.exec(source)?.[0] ?? "";
  return NEVER_HAS_DOLLAR.test(lastWord) || KNOWN_NAME.test(source);
}

function admitsAnyText(type: TS.TypeNode): boolean {
  const { StringKeyword, UnknownKeyword, AnyKeyword } = ts.SyntaxKind;
  return ts.isUnionTypeNode(type)
    ? type.types.some(admitsAnyText)
    : [StringKeyword, UnknownKeyword, AnyKeyword].includes(type.kind);
}
