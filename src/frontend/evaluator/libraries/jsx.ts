import { ALWAYS } from "../../../logic/diagram.js";
import { ts, type TS } from "../../compiler.js";
import { promptSitesOf } from "../../inventory/text/prompt-sites.js";
import { callFunction, withInterestIn } from "../core/calls.js";
import { choose, distribute } from "../values/choices.js";
import { classMember, instanceOf } from "../core/classes.js";
import { spreadFields } from "../values/collections.js";
import { evaluate } from "../core/expressions.js";
import type { Machine } from "../state/machine.js";
import type { Scope } from "../state/scope.js";
import { sourceOf } from "../../syntax.js";
import { join, literal, placed } from "../values/text.js";
import { truth } from "../values/truth.js";
import {
  constant,
  EMPTY,
  type Fields,
  isString,
  object,
  optionsOf,
  promptOf,
  tagged,
  text,
  type Value,
} from "../values/values.js";

type Element = TS.JsxElement | TS.JsxSelfClosingElement | TS.JsxFragment;

const COMPONENT_DEPTH_LIMIT = 5;
const ENTITIES = new Map(Object.entries({ lt: "<", gt: ">", amp: "&", quot: '"', apos: "'", nbsp: " " }));

function textOf(node: TS.JsxText): Value {
  const lines = node.text.split("\n").map((line, index, all) => {
    const start = index === 0 ? line : line.trimStart();
    return index === all.length - 1 ? start : start.trimEnd();
  });
  const value = lines
    .filter(Boolean)
    .join(" ")
    .replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (entity, code?: string, name?: string) =>
      code ? String.fromCodePoint(Number(code.replace(/^x/i, "0x"))) : (ENTITIES.get(name ?? "") ?? entity),
    );
  return value === "" ? EMPTY : { kind: "constant", value, node };
}

/** A child as it renders: booleans and absent values give nothing, and lists give their items. */
function rendered(m: Machine, value: Value, node: TS.Node): Value {
  const options = optionsOf(value).map((option) => {
    const inner = option.value;
    if (inner.kind === "list") {
      const items = inner.items.map((item) => ({ ...item, value: rendered(m, item.value, item.node ?? node) }));
      return { ...option, value: join(m, { ...inner, items }, EMPTY, node) };
    }
    const isShown =
      inner.kind === "text" || isString(inner) || (inner.kind === "constant" && typeof inner.value === "number");
    const isRuntime =
      inner.kind === "runtime" && (option.when === ALWAYS || !m.logic.excludes(option.when, truth(m, inner)));
    return { ...option, value: isShown || isRuntime ? placed(m, inner, node) : EMPTY };
  });
  return choose(m, options);
}

function childrenOf(m: Machine, scope: Scope, node: Element): Value {
  const parts = (ts.isJsxSelfClosingElement(node) ? [] : node.children).map((child) => {
    if (ts.isJsxText(child)) return textOf(child);
    const expression = ts.isJsxExpression(child) ? child.expression : child;
    return expression ? rendered(m, evaluate(m, scope, expression), expression) : EMPTY;
  });
  return text(parts.filter((part) => part !== EMPTY));
}

function propsOf(m: Machine, scope: Scope, attributes: TS.JsxAttributes): Fields {
  const props = object(m.frame);
  for (const attribute of attributes.properties) {
    if (ts.isJsxSpreadAttribute(attribute)) {
      spreadFields(m, props, evaluate(m, scope, attribute.expression), attribute.expression);
      continue;
    }
    const { initializer } = attribute;
    const expression = initializer && ts.isJsxExpression(initializer) ? initializer.expression : initializer;
    const value = !expression
      ? constant(true)
      : ts.isStringLiteral(expression)
        ? literal(expression)
        : evaluate(m, scope, expression);
    props.fields.set(attribute.name.getText(), value);
  }
  return props;
}

function componentDepth(m: Machine): number {
  let depth = 0;
  for (let frame = m.frame; frame.caller; frame = frame.caller) depth += 1;
  return depth;
}

/** What a component of the repository renders, or undefined if it is not followed. */
function render(m: Machine, component: Value, props: Fields, node: TS.Node): Value | undefined {
  if (m.reach.follow !== "all" || componentDepth(m) >= COMPONENT_DEPTH_LIMIT || m.isTiring) return undefined;
  if (component.kind === "function") return rendered(m, callFunction(m, component, [props], node), node);
  if (component.kind !== "class") return undefined;
  const instance = instanceOf(m, component, component.node.name?.text);
  instance.fields.set("props", props);
  const method = classMember(m, component, "render", instance);
  if (method?.kind !== "function") return undefined;
  const output = rendered(
    m,
    callFunction(
      m,
      method,
      method.node.parameters.map(({ name }) => m.unknown(name)),
      node,
    ),
    node,
  );
  return component.prompt === undefined ? output : tagged(output, component.prompt);
}

function isPromptFile(file: TS.SourceFile): boolean {
  return (
    [...promptSitesOf(file).values()].some(({ kind }) => kind === "component") ||
    /<(?:System|User|Assistant)Message\b|\bPrompt(?:Element|Component)\b/.test(file.text)
  );
}

const promptFiles = new WeakMap<TS.SourceFile, boolean>();

export function evaluateJsx(m: Machine, scope: Scope, node: Element): Value {
  const file = node.getSourceFile();
  if (!promptFiles.has(file)) promptFiles.set(file, isPromptFile(file));
  // Interface components show text to people, not to a model.
  if (!promptFiles.get(file)) return m.unknown(node);
  const children = childrenOf(m, scope, node);
  if (ts.isJsxFragment(node)) return children;
  const { tagName, attributes } = ts.isJsxElement(node) ? node.openingElement : node;
  const name = sourceOf(tagName);
  if (name === "br") return { kind: "constant", value: "\n", node };
  if (/System|Instruction/.test(name)) m.trace.systemTexts.push(children);
  if (/^[a-z]+$/.test(name) || ts.isJsxNamespacedName(tagName)) return children;
  // An element with children wraps them in a message or a tag, which adds no words.
  if (ts.isJsxElement(node) && node.children.length > 0) return text([children], { loose: true });
  const props = m.reach.follow === "all" ? propsOf(m, scope, attributes) : object(m.frame);
  return distribute(
    m,
    withInterestIn(m, [], () => evaluate(m, scope, tagName)),
    (component) => {
      const placeholder = m.unknown(`<${name} />`, [], { node, truthy: ALWAYS });
      return text([render(m, component, props, node) ?? text([placeholder], { prompt: promptOf(component) })], {
        loose: true,
      });
    },
  );
}
