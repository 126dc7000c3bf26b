import {
  BRAND_MAKERS,
  FUNCTION_INVOKERS,
  INSTANCE_MAKERS,
  PARSING_CALLS,
  type Passing,
  PASSING_CALLS,
} from "../../knowledge/rendering.js";
import { SDKS } from "../../knowledge/sdks/index.js";
import { SERVICE_PROVIDERS } from "../../knowledge/value-flow.js";
import { ALWAYS } from "../../logic/diagram.js";
import { ts, type TS } from "../compiler.js";
import { type CallSite, invoke, siteOf } from "../evaluator/core/calls.js";
import { instanceOf } from "../evaluator/core/classes.js";
import { evaluate } from "../evaluator/core/expressions.js";
import { member } from "../evaluator/core/members.js";
import { callMethod } from "../evaluator/core/methods.js";
import { detached } from "../evaluator/core/variables.js";
import { reordered } from "../evaluator/libraries/list-order.js";
import type { Machine } from "../evaluator/state/machine.js";
import { type Scope, scopeAround } from "../evaluator/state/scope.js";
import { distribute, either } from "../evaluator/values/choices.js";
import { entriesOf, spreadItems } from "../evaluator/values/collections.js";
import { stringOf } from "../evaluator/values/text.js";
import { truth } from "../evaluator/values/truth.js";
import {
  type Class,
  constant,
  contentsOf,
  type Fields,
  type Item,
  list,
  object,
  UNDEFINED,
  type Value,
} from "../evaluator/values/values.js";
import { dottedName, isFunction, walkToMatches } from "../syntax.js";
import { parsedData } from "./data.js";

const MESSAGE_CLASSES = new Map(SDKS.flatMap(({ messages = {} }) => Object.entries(messages)));

function recordOf(m: Machine, rows: readonly Item[], node: TS.Node): Fields {
  const record = object(m.frame);
  for (const { when, value } of rows) {
    const [key, item] = [0, 1].map((index) => member(m, value, constant(index), node));
    const name = stringOf(key!);
    if (name !== undefined) record.fields.set(name, either(m, when, item!, record.fields.get(name) ?? UNDEFINED));
    if (name !== undefined && when === ALWAYS) record.nodes.set(name, node);
  }
  return record;
}

function onRecord(m: Machine, record: Fields, passing: Passing, callback: Value, node: TS.Node): Fields {
  const rows = entriesOf(m, record, "entries", node).items.map((row): Item => {
    const [key, item] = contentsOf(row.value);
    const result = invoke(m, callback, siteOf(node, [item!, key!]));
    if (passing === "filters") return { ...row, when: m.logic.and(row.when, truth(m, result)) };
    return { ...row, value: list(m.frame, siteOf(node, [key!, result]).items) };
  });
  return recordOf(m, rows, node);
}

function pass(m: Machine, passing: Passing, { node, args: [first = UNDEFINED, second] }: CallSite): Value | undefined {
  const call = (callee: Value, ...args: Value[]): Value => invoke(m, callee, siteOf(node, args));
  if (passing === "gives") return first;
  if (passing === "runs") return call(first.kind === "object" ? member(m, first, constant("try"), node) : first);
  if (!second) return undefined;
  if (passing === "applies") return second.kind === "function" ? call(second, first) : second;
  if (passing === "looks up") return call(member(m, first, constant("lookup"), node), second);
  return distribute(m, first, (collection) =>
    collection.kind === "object"
      ? onRecord(m, collection, passing, second, node)
      : callMethod(m, collection, passing === "maps" ? "map" : "filter", siteOf(node, [second])),
  );
}

/** `effect/Effect.gen` is `effect.Effect.gen`. */
function passingOf(callee: Value): Passing | undefined {
  return callee.kind === "runtime" ? PASSING_CALLS.get(callee.external?.replace("/", ".") ?? "") : undefined;
}

/** A call of a package that only passes values on. */
export function callLibrary(m: Machine, callee: Value, site: CallSite): Value | undefined {
  const passing = passingOf(callee);
  if (passing) return pass(m, passing, site);
  const [first = UNDEFINED] = site.args;
  const name = callee.kind === "runtime" ? callee.external : undefined;
  if (name === "Object.fromEntries") return recordOf(m, spreadItems(m, first, site.node), site.node);
  const format = PARSING_CALLS.get(name ?? "");
  if (format) return parsedData(m, stringOf(first), format);
  if (name === "JSON.stringify" && first.kind === "object")
    return m.unknown(site.node, [], { madeFrom: first, truthy: ALWAYS });
  const isSimple = first.kind === "constant" && site.args.length === 1;
  return name === "JSON.stringify" && isSimple
    ? { ...first, value: JSON.stringify(first.value), offset: undefined }
    : undefined;
}

/** `new SystemMessage(text)` as `{ role, content }`. */
export function constructMessage(m: Machine, scope: Scope, node: TS.NewExpression): Value | undefined {
  const role = MESSAGE_CLASSES.get(dottedName(node.expression) ?? "");
  const [content] = node.arguments ?? [];
  if (!role || !content || evaluate(m, scope, node.expression).kind !== "runtime") return undefined;
  return object(m.frame, {
    fields: new Map(Object.entries({ role: constant(role), content: evaluate(m, scope, content) })),
  });
}

/** `effect.pipe(Effect.map(f), …)`. Steps that do not change the result are passed over. */
export function piped(m: Machine, scope: Scope, node: TS.CallExpression): Value | undefined {
  const { expression: callee } = node;
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text !== "pipe") return undefined;
  if (!/["']effect[/"']/.test(node.getSourceFile().text)) return undefined;
  return node.arguments.filter(ts.isCallExpression).reduce(
    (value, step) => {
      const [callback] = step.arguments;
      if (!callback || passingOf(evaluate(m, scope, step.expression)) !== "applies") return value;
      return pass(m, "applies", siteOf(step, [value, evaluate(m, scope, callback)]))!;
    },
    evaluate(m, scope, callee.expression),
  );
}

/** Whether `yield*` spells `await`, as it does in a generator that is handed to an effect library. */
export function waits(node: TS.YieldExpression): boolean {
  return node.asteriskToken !== undefined && ts.isCallExpression(ts.findAncestor(node, isFunction)!.parent);
}

/** What the layer beside a service's class gives. */
export function implementationOf(m: Machine, { node }: Class): Value | undefined {
  let found: TS.Expression | undefined;
  walkToMatches(node.getSourceFile(), /\bLayer\./g, (call) => {
    if (!ts.isCallExpression(call) || !SERVICE_PROVIDERS.has(dottedName(call.expression) ?? "")) return;
    const [service, given] = call.arguments;
    if (service && dottedName(service) === node.name?.text) found ??= given;
  });
  const layer = found;
  const value = layer && detached(m, layer, () => evaluate(m, scopeAround(m, layer), layer));
  return value?.kind === "function" ? invoke(m, value, siteOf(node, [])) : value;
}

/** Methods that the general rules leave unknown, and whose likely result will do for one run. */
export function callLikelyMethod(m: Machine, receiver: Value, name: string, site: CallSite): Value | undefined {
  const { node, args } = site;
  const [first, ...others] = args;
  if (receiver.kind === "class" && name === "of" && first?.kind === "object") return first;
  const isScalar = first?.kind === "runtime" || first?.kind === "constant" || first?.kind === "text";
  if (receiver.kind === "runtime" && isScalar && others.length === 0 && BRAND_MAKERS.includes(name)) return first;
  if (receiver.kind === "runtime" && first && INSTANCE_MAKERS.includes(name))
    return distribute(m, first, (type) => (type.kind === "class" ? instanceOf(m, type) : m.unknown(node)));
  if (receiver.kind === "runtime" && first?.kind === "function" && FUNCTION_INVOKERS.includes(name))
    return invoke(m, first, siteOf(node, [m.unknown("accessor"), ...others]));
  if (receiver.kind === "list" && (name === "sort" || name === "toSorted")) {
    const items = reordered(m, receiver, name, site) ?? receiver.items;
    return name === "sort" ? Object.assign(receiver, { items }) : list(m.frame, items);
  }
  const isPromise = receiver.kind === "runtime" || (receiver.kind === "object" && !receiver.instanceOf);
  if (isPromise && first?.kind === "function" && /^(?:then|catch|finally)$/.test(name))
    return name === "then" ? invoke(m, first, siteOf(node, [receiver])) : receiver;
  const [left, right] = name === "localeCompare" && first ? [stringOf(receiver), stringOf(first)] : [];
  return left === undefined || right === undefined ? undefined : constant(left.localeCompare(right, "en"));
}
