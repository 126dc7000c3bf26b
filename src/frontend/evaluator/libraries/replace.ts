import { ALWAYS } from "../../../logic/diagram.js";
import { isTractable } from "../../../logic/regex-cost.js";
import type { Replacement } from "../../../model/builders.js";
import { isProse } from "../../../prose/instructions.js";
import { syntaxOf } from "../../../prose/placeholders.js";
import { ts, type TS } from "../../compiler.js";
import { promptSitesOf } from "../../inventory/text/prompt-sites.js";
import { spanOf } from "../../spans.js";
import { callFunction, type CallSite } from "../core/calls.js";
import { choose } from "../values/choices.js";
import { runtimeStringOf } from "./dollar-signs.js";
import { emit } from "../state/emit.js";
import { evaluate } from "../core/expressions.js";
import type { Machine } from "../state/machine.js";
import type { Scope } from "../state/scope.js";
import { plainOf } from "./string-methods.js";
import { bindingOf, contains, nameText, unwrap } from "../../syntax.js";
import { describe, interpolated, isTextual, stringOf } from "../values/text.js";
import {
  type Constant,
  constant,
  isString,
  leavesOf,
  optionsOf,
  promptsIn,
  text,
  type Value,
} from "../values/values.js";

const LONGEST_SEARCHED = 200_000;
const MATCH_LIMIT = 2000;
const PLAIN_WORDS = /^(?:\\b)?(?:[\w ,:'#-]|\\\.){3,}(?:\\b)?$/;

/** The chain of calls that made a text, which a later statement of the same function may go on with. */
const chains = new WeakMap<Value, { chain: string; owner: TS.Node }>();

interface Substitution {
  pattern: RegExp;
  all: boolean;
  matched: boolean;
  done: boolean;
  replacementFor(match: RegExpExecArray, found: Constant): Value;
}

function needleOf(needle: Value): Replacement["needle"] | undefined {
  if (needle.kind === "regex") return { kind: "regex", text: needle.source, flags: needle.flags };
  const known = stringOf(needle);
  if (known !== undefined) return { kind: "string", text: known };
  const shown = needle.kind === "runtime" ? needle.pattern : needle.kind === "text" ? describe(needle) : undefined;
  return shown === undefined ? undefined : { kind: "computed", text: shown };
}

function looksLikeSlot({ kind, text: source }: Replacement["needle"]): boolean {
  if (kind === "string")
    return syntaxOf(source) !== undefined || /^(?:__[A-Z_]+__|%[A-Z_]+%|<<?[A-Z_]+>>?|\[[A-Z_]+\])$/.test(source);
  return /^\(?(?:\\*\{.*\}|\\+\$\\*[{(A-Z‹]|\$\{?‹)/.test(source);
}

function cut(leaf: Constant & { value: string }, start: number, end?: number): Constant {
  return {
    ...leaf,
    value: leaf.value.slice(start, end),
    offset: leaf.offset === undefined ? undefined : leaf.offset + start,
  };
}

function substitute(m: Machine, value: Value, job: Substitution): Value {
  m.step();
  if (job.done) return value;
  if (value.kind === "text") {
    const parts = value.parts.map((part) => substitute(m, part, job));
    return parts.every((part, index) => part === value.parts[index]) ? value : text(parts, value);
  }
  if (value.kind === "choice") {
    const jobs = value.options.map(() => ({ ...job }));
    const options = value.options.map((option, index) => ({
      ...option,
      value: substitute(m, option.value, jobs[index]!),
    }));
    job.matched ||= jobs.some(({ matched }) => matched);
    job.done = jobs.every(({ done }) => done);
    return options.every((option, index) => option.value === value.options[index]!.value) ? value : choose(m, options);
  }
  if (!isString(value)) return value;
  const parts: Value[] = [];
  let end = 0;
  for (const match of value.value.matchAll(job.pattern)) {
    if (match[0] === "" || parts.length > MATCH_LIMIT) continue;
    parts.push(cut(value, end, match.index));
    end = match.index + match[0].length;
    parts.push(job.replacementFor(match, cut(value, match.index, end)));
    job.matched = true;
    if ((job.done = !job.all)) break;
  }
  return parts.length === 0 ? value : text([...parts, cut(value, end)]);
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
  pattern: RegExp,
  expands: boolean,
): Substitution["replacementFor"] {
  const place = (value: Value): Value => asFilled(m, interpolated(m, value, (items[1]?.node ?? node) as TS.Expression));
  if (replacement.kind !== "function") {
    const known = expands ? stringOf(replacement) : undefined;
    const part = place(replacement);
    return (match) => (known && /\$[$&\d<]/.test(known) ? place(constant(match[0].replace(pattern, known))) : part);
  }
  return (match, found) => {
    const result = callFunction(
      m,
      replacement,
      [found, ...match.slice(1).map((group) => constant(group)), m.unknown("offset")],
      node,
      true,
    );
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

/** The builders whose own sentences are in a text. They mark their text as a prompt only once they return it. */
function authorsOf(value: Value): string[] {
  return leavesOf(value).flatMap((leaf) => {
    if (!isString(leaf) || !leaf.node || leaf.file !== undefined || !isProse(leaf.value, 4)) return [];
    const sites = promptSitesOf(leaf.node.getSourceFile());
    const declaration = ts.findAncestor(leaf.node, (ancestor) => sites.has(ancestor));
    return declaration ? [sites.get(declaration)!.id] : [];
  });
}

function patternOf(needle: Value, length: number): RegExp | undefined {
  const plain = plainOf(needle);
  if (typeof plain === "string") return new RegExp(plain.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "g");
  if (!(plain instanceof RegExp) || length > LONGEST_SEARCHED || !isTractable(plain.source, plain.flags, length))
    return undefined;
  return new RegExp(plain.source, plain.flags.replace(/[gy]/g, "") + "g");
}

/** `replace` and `replaceAll` on prompt text or with a placeholder. Undefined for any other, which is plain string work. */
export function replace(m: Machine, receiver: Value, name: string, site: CallSite, expands = true): Value | undefined {
  const { node, args, items } = site;
  const [needleValue, replacement] = args;
  if (!needleValue || !replacement || optionsOf(receiver).some(({ value }) => value.kind === "object"))
    return undefined;
  const needle = needleOf(needleValue);
  const prompts = promptsIn([receiver], { nested: true });
  const isSlot = needle !== undefined && looksLikeSlot(needle);
  if (prompts.length === 0 && !isSlot) return undefined;

  const leaves = leavesOf(receiver);
  const pattern = patternOf(
    needleValue,
    Math.max(0, ...leaves.slice(0, 5000).map((leaf) => (isString(leaf) ? leaf.value.length : 0))),
  );
  const all = name === "replaceAll" || (needleValue.kind === "regex" && needleValue.flags.includes("g"));
  const job = pattern && {
    pattern,
    all,
    matched: false,
    done: false,
    replacementFor: replacer(m, replacement, site, pattern, expands),
  };
  const result = job ? substitute(m, receiver, job) : text([receiver], { refilled: true });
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
    // A needle may also lie across two literals.
    const spansLiterals = needle.kind === "string" && !job?.matched && describe(receiver).includes(needle.text);
    m.trace.replacements.push({
      span: spanOf(needleNode),
      needle,
      helper: contains(m.root, node) || !m.frame.caller ? undefined : nameText(bindingOf(m.frame.node)?.name),
      prompts: prompts.length > 0 ? prompts : [...new Set(authorsOf(receiver))],
      fullyKnown:
        job !== undefined && !hasHoles && (needle.kind === "string" || isSlot || PLAIN_WORDS.test(needle.text)),
      open,
      matched: job?.matched === true || spansLiterals,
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
