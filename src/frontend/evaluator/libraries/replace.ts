import { ALWAYS } from "../../../logic/diagram.js";
import { oneOf } from "../../../knowledge/words.js";
import type { Replacement } from "../../../model/builders.js";
import { syntaxOf } from "../../../prose/placeholders.js";
import { ts, type TS } from "../../compiler.js";
import { spanOf } from "../../spans.js";
import { callFunction, type CallSite } from "../core/calls.js";
import { authorsOf } from "../values/authors.js";
import { withFirstValue, withImportedSlots } from "./templates/stored-templates.js";
import { choose } from "../values/choices.js";
import { runtimeStringOf } from "./dollar-signs.js";
import { emit } from "../state/emit.js";
import { evaluate } from "../core/expressions.js";
import type { Machine } from "../state/machine.js";
import { FlatText, HOLE } from "../values/flat-text.js";
import { fromJson } from "../values/runtime-fields.js";
import type { Scope } from "../state/scope.js";
import { plainOf } from "./string-methods.js";
import { bindingOf, contains, nameText, unwrap } from "../../syntax.js";
import { expanded, substitute, type Substitution } from "./substitute.js";
import { asSlotValue, describe, interpolated, isTextual, stringOf } from "../values/text.js";
import {
  constant,
  isString,
  leavesOf,
  optionsOf,
  promptsIn,
  type Runtime,
  text,
  type Value,
} from "../values/values.js";

const PLAIN_WORDS = /^(?:\\b)?(?:[\w ,:'#-]|\\\.){3,}(?:\\b)?$/;

/** The chain of calls that made a text, which a later statement of the same function may go on with. */
const chains = new WeakMap<Value, { chain: string; owner: TS.Node }>();

type ComputedPattern = Runtime & { source: Value };

function needleOf(needle: Value): Replacement["needle"] | undefined {
  if (needle.kind === "regex") return { kind: "regex", text: needle.source, flags: needle.flags };
  const known = stringOf(needle);
  if (known !== undefined) return { kind: "string", text: known };
  const source =
    needle.kind === "text"
      ? needle
      : needle.kind === "runtime"
        ? (needle as Partial<ComputedPattern>).source
        : undefined;
  return source && { kind: "computed", text: describe(source), literals: new FlatText(source).characters.split(HOLE) };
}

/** A regular expression whose source is known only in part. */
export function computedPattern(m: Machine, source: Value, node: TS.Node): Value {
  const pattern: ComputedPattern = { ...m.unknown(node, [], { pattern: describe(source) }), source };
  return pattern;
}

function looksLikeSlot({ kind, text: source }: Replacement["needle"]): boolean {
  if (kind === "string")
    return syntaxOf(source) !== undefined || /^(?:__[A-Z_]+__|%[A-Z_]+%|<<?[A-Z_]+>>?|\[[A-Z_]+\])$/.test(source);
  return /^\(?(?:\\*\{.*\}|\\+\$\\*[{(A-Z‹]|\$\{?‹)/.test(source);
}

function asFilled(m: Machine, value: Value): Value {
  if (value.kind === "choice")
    return choose(
      m,
      value.options.map((option) => ({ ...option, value: asFilled(m, option.value) })),
    );
  if (value.kind === "text")
    return value.size > 64
      ? value
      : text(
          value.parts.map((part) => asFilled(m, part)),
          value,
        );
  return value.kind === "runtime" ? { ...value, filled: true } : value;
}

function replacer(
  m: Machine,
  replacement: Value,
  { node, items }: CallSite,
  { expands, isSlot }: { expands: boolean; isSlot: boolean },
): Substitution["replacementFor"] {
  const place = (value: Value): Value => {
    const part = asFilled(m, interpolated(m, value, (items[1]?.node ?? node) as TS.Expression));
    return isSlot && part.kind !== "runtime" ? asSlotValue(part) : part;
  };
  if (replacement.kind !== "function") {
    const known = expands ? stringOf(replacement) : undefined;
    const part = place(replacement);
    return (match) => {
      const put = known?.includes("$") ? expanded(known, match) : known;
      return put === known ? part : place(constant(put));
    };
  }
  return (match, found) => {
    const groups = match.slice(1).map((group) => constant(group));
    const named = match.groups ? [fromJson(m, match.groups)] : [];
    const args = [found, ...groups, m.unknown("offset"), m.unknown("text"), ...named];
    const result = callFunction(m, replacement, args, node, true);
    // Keeping the slot when a run-time value is absent is how a filler is meant to work.
    const options = optionsOf(result).filter(({ value }) => !(isString(value) && value.value === found.value));
    return options.length === 0 ? found : place(result.kind === "choice" ? choose(m, options) : result);
  };
}

function chainOf(m: Machine, node: TS.Node, receiver: Value, result: Value): string {
  const { path, line, column } = spanOf(node);
  const owner = m.frame.node;
  const earlier = optionsOf(receiver).find(({ value }) => chains.get(value)?.owner === owner);
  const chain = earlier ? chains.get(earlier.value)!.chain : `${path}:${line}:${column}`;
  if (result !== receiver) for (const { value } of optionsOf(result)) chains.set(value, { chain, owner });
  return chain;
}

function patternOf(needle: Value): RegExp | undefined {
  const plain = plainOf(needle);
  if (typeof plain === "string") return new RegExp(oneOf([plain]), "g");
  return plain instanceof RegExp ? new RegExp(plain.source, `${plain.flags.replace("g", "")}g`) : undefined;
}

/** `replace` and `replaceAll` on prompt text or with a placeholder. Undefined for any other, which is plain string work. */
export function replace(m: Machine, subject: Value, name: string, site: CallSite, expands = true): Value | undefined {
  const { node, args, items } = site;
  const [needleValue, replacement] = args;
  if (!needleValue || !replacement || optionsOf(subject).some(({ value }) => value.kind === "object")) return undefined;
  const needle = needleOf(needleValue);
  const isSlot = needle !== undefined && looksLikeSlot(needle);
  const receiver = isSlot ? withImportedSlots(m, withFirstValue(m, subject, node)) : subject;
  const prompts = promptsIn([receiver], { nested: true });
  if (prompts.length === 0 && !isSlot) return undefined;

  const leaves = leavesOf(receiver);
  const pattern = patternOf(needleValue);
  const all = name === "replaceAll" || (needleValue.kind === "regex" && needleValue.flags.includes("g"));
  const job = pattern && {
    pattern,
    all,
    matched: false,
    done: false,
    isPartial: false,
    replacementFor: replacer(m, replacement, site, { expands, isSlot }),
  };
  if (pattern && "{".search(pattern) === 0) for (const leaf of leaves) m.trace.notes.searchedForBraces.add(leaf);
  const searched = job ? substitute(m, receiver, job) : receiver;
  const result = !job || (job.isPartial && isSlot) ? text([searched], { refilled: true }) : searched;
  if (!job && m.frame.repeating > 0)
    for (const leaf of leaves.filter(isString)) m.trace.filledInLoops.add(leaf.file ?? leaf.node);
  const hasHoles = leaves.some(
    (leaf) => (leaf.kind === "runtime" && !(leaf.filled && isSlot)) || (leaf.kind === "text" && leaf.refilled),
  );
  const open = optionsOf(receiver).some(({ value }) => value.kind === "runtime") || (prompts.length === 0 && hasHoles);
  if (needle) {
    const needleNode =
      (needleValue.kind === "constant" &&
        !ts.isVariableDeclaration(needleValue.node?.parent ?? node) &&
        needleValue.node) ||
      items[0]?.node ||
      node;
    const argument = items[1]?.node;
    // A needle may lie across one option of a choice and the text beside it.
    const mayStraddle =
      !isSlot &&
      leaves.some(({ kind }) => kind === "choice") &&
      leaves.some((leaf) => isString(leaf) && /\p{L}/u.test(leaf.value) && needle.text.includes(leaf.value));
    const isSearched = job !== undefined && !job.isPartial && !hasHoles && !mayStraddle;
    m.trace.replacements.push({
      span: spanOf(needleNode),
      needle,
      helper: contains(m.root, node) || !m.frame.caller ? undefined : nameText(bindingOf(m.frame.node)?.name),
      prompts: prompts.length > 0 ? prompts : [...new Set(authorsOf(receiver))],
      fullyKnown: isSearched && (needle.kind === "string" || isSlot || PLAIN_WORDS.test(needle.text)),
      open,
      matched: job?.matched === true,
      firstOnly: !all,
      runtimeString:
        expands && isSlot && argument ? runtimeStringOf(replacement, argument as TS.Expression) : undefined,
      chain: chainOf(m, node, receiver, result),
    });
  }
  if (isTextual(receiver)) return result;
  emit(m, replacement, { node, destination: `${name}()` });
  return m.unknown(node, [receiver], { type: "string" });
}

/** `text.split(slot).join(value)` replaces every slot, and expands nothing. */
export function splitAndJoin(
  m: Machine,
  scope: Scope,
  head: TS.Expression,
  node: TS.CallExpression,
): Value | undefined {
  if (!ts.isCallExpression(head) || head.arguments.length !== 1 || node.arguments.length !== 1) return undefined;
  const split = unwrap(head.expression);
  const nodes = [head.arguments[0]!, node.arguments[0]!];
  if (!ts.isPropertyAccessExpression(split) || split.name.text !== "split") return undefined;
  const needle = evaluate(m, scope, nodes[0]!);
  const shape = needleOf(needle);
  if (!shape || !looksLikeSlot(shape)) return undefined;
  const receiver = evaluate(m, scope, split.expression);
  const args = [needle, evaluate(m, scope, nodes[1]!)];
  const items = args.map((value, index) => ({ when: ALWAYS, value, node: nodes[index] }));
  return replace(m, receiver, "replaceAll", { node, args, items }, false);
}
