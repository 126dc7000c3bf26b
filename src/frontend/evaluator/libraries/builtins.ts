import { ALWAYS } from "../../../logic/diagram.js";
import type { TS } from "../../compiler.js";
import { type CallSite, callUnknown, evaluateArguments, siteOf, withInterestIn } from "../core/calls.js";
import { distribute, either, holdsFor } from "../values/choices.js";
import { instantiate } from "../core/classes.js";
import { entriesOf, spreadFields, spreadItems } from "../values/collections.js";
import { evaluate } from "../core/expressions.js";
import { addItems, callListMethod } from "./list-methods.js";
import type { Machine } from "../state/machine.js";
import { member } from "../core/members.js";
import { operate } from "../core/operators.js";
import { joinPathValues, parentFolder, readPrompt } from "./paths.js";
import type { Scope } from "../state/scope.js";
import { describe, isTextual, labelOf, stringOf } from "../values/text.js";
import { isUndefined, truth } from "../values/truth.js";
import { boolean, constant, type Fields, list, object, UNDEFINED, type Value } from "../values/values.js";

const READS_FILE = /^(?:fs(?:\/promises|\.promises|-extra)?\.readFile(?:Sync)?|Deno\.readTextFile(?:Sync)?|Bun\.file)$/;
const RANDOM = /(?:^Math\.random|randomUUID|randomBytes|randomInt|^nanoid(?:\.nanoid)?|^uuid\.v[147]|^ulid\.ulid)$/;
const LAYOUT = /(?:^|\.)(?:dedent|outdent|strip-?indent|ts-dedent)$/i;

function tableOf(m: Machine, rows: Value | undefined, node: TS.Node): Fields {
  const table = object(m.frame);
  for (const { when, value, many, node: row } of rows ? spreadItems(m, rows, node) : []) {
    const first = when === ALWAYS && !many ? member(m, value, constant(0), node) : undefined;
    const key = first?.kind === "regex" ? `/${first.source}/${first.flags}` : first && stringOf(first);
    if (key === undefined) table.rest = m.unknown(node);
    else {
      table.fields.set(key, member(m, value, constant(1), node));
      table.nodes.set(key, row ?? node);
      if (first && !isTextual(first)) (table.keys ??= new Map()).set(key, first);
    }
  }
  return table;
}

function copyOf(m: Machine, source: Value, node: TS.Node): Value {
  return distribute(m, source, (option) =>
    option.kind === "runtime"
      ? m.unknown(labelOf(option), [option], { type: "array", truthy: ALWAYS })
      : list(m.frame, spreadItems(m, option, node)),
  );
}

function callObjectFunction(m: Machine, name: string, { node, args }: CallSite): Value | undefined {
  const [first = UNDEFINED, second] = args;
  if (name === "freeze" || name === "seal") return first;
  if (name === "fromEntries") return tableOf(m, first, node);
  if (first.kind !== "object" || first.instanceOf) return name === "assign" ? undefined : m.unknown(node, args);
  if (name === "keys" || name === "values" || name === "entries") return entriesOf(m, first, name, node);
  if ((name === "hasOwn" || name === "prototype.hasOwnProperty.call") && second)
    return boolean(m.logic.not(isUndefined(m, member(m, first, second, node))));
  if (name !== "assign") return undefined;
  const when = m.reachedWithin(first.frame);
  for (const source of args.slice(1)) spreadFields(m, first, either(m, when, source, UNDEFINED), node);
  return first;
}

/** The functions of the language and of Node that real builders and routers use. Undefined for any other. */
export function callExternal(m: Machine, name: string, site: CallSite): Value | undefined {
  const { node, args } = site;
  const [first = UNDEFINED] = args;
  if (name.startsWith("Object.")) return callObjectFunction(m, name.slice("Object.".length), site);
  if (RANDOM.test(name)) return m.unknown(node, [], { changing: { kind: "random", node } });
  if (LAYOUT.test(name)) return first;
  if (READS_FILE.test(name)) {
    m.mayThrow();
    return readPrompt(m, first, node);
  }
  switch (name.replace(/^Number\.(?=parse|isNaN)|(?<=^path)[./]posix/, "")) {
    case "Boolean":
      return boolean(truth(m, first));
    case "String":
      return isTextual(first) || (first.kind === "runtime" && first.changing)
        ? first
        : {
            ...operate(m, "String", [first], node),
            ...(first.kind === "runtime" && { type: "string", annotation: first.annotation }),
          };
    case "Math.floor":
    case "Math.round":
      return first.kind === "runtime" && first.changing
        ? m.unknown(node, [], { changing: { ...first.changing, node } })
        : undefined;
    case "Number":
    case "parseInt":
    case "parseFloat":
    case "isNaN":
      return operate(m, name.replace("Number.", ""), args, node);
    case "Array.from": {
      const copy = copyOf(m, first, node);
      return args[1]
        ? copy.kind === "list"
          ? callListMethod(m, copy, "map", siteOf(node, [args[1]]))
          : undefined
        : copy;
    }
    case "Array.isArray":
      return boolean(
        holdsFor(m, first, (option) =>
          option.kind === "runtime" ? m.maybe(node) : truth(m, constant(option.kind === "list")),
        ),
      );
    case "Promise.resolve":
    case "Promise.all":
    case "url.fileURLToPath":
      return first;
    case "Date.now":
    case "Date":
    case "performance.now":
      return m.unknown(node, [], { changing: { kind: "clock", node } });
    case "process.cwd":
      return m.unknown(node, [], { type: "string", label: "process.cwd()" });
    case "path.join":
    case "path.resolve":
      return joinPathValues(m, args);
    case "path.dirname":
      return parentFolder(first);
    default:
      return undefined;
  }
}

function constructBuiltin(m: Machine, name: string, { node, args }: CallSite): Value | undefined {
  const [first, second] = args;
  switch (name) {
    case "Set": {
      if (first?.kind === "runtime") return copyOf(m, first, node);
      const set = { ...list(m.frame, []), unique: true };
      const items = first ? spreadItems(m, first, node) : [];
      const names = items.map(({ value }) => stringOf(value));
      if (new Set(names).size === names.length && !names.includes(undefined)) set.items = items;
      else addItems(m, set, items, node);
      return set;
    }
    case "Map":
      return Object.assign(tableOf(m, first, node), { isMap: true });
    case "Date":
      return m.unknown(node, [], first ? {} : { changing: { kind: "clock", node } });
    case "RegExp": {
      const [source, flags] = [first && stringOf(first), second ? stringOf(second) : ""];
      if (source !== undefined && flags !== undefined) return { kind: "regex", source, flags, node };
      return m.unknown(node, [], { pattern: first && describe(first) });
    }
    case "URL":
    case "url.URL": {
      const folder = parentFolder(second);
      return first && folder && joinPathValues(m, [folder, first]);
    }
    default:
      return undefined;
  }
}

export function construct(m: Machine, scope: Scope, node: TS.NewExpression): Value {
  const site = evaluateArguments(m, scope, node);
  const target = withInterestIn(m, [], () => evaluate(m, scope, node.expression));
  if (target.kind === "class") return instantiate(m, target, site);
  const known =
    target.kind === "runtime" && target.external !== undefined ? constructBuiltin(m, target.external, site) : undefined;
  return known ?? callUnknown(m, site, target);
}
