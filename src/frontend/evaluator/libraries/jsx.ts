import { SDKS } from "../../../knowledge/sdks/index.js";
import { ALWAYS } from "../../../logic/diagram.js";
import { ts, type TS } from "../../compiler.js";
import { promptSitesOf } from "../../inventory/text/prompt-sites.js";
import { invoke, siteOf, withInterestIn } from "../core/calls.js";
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
  listOf,
  object,
  optionsOf,
  promptOf,
  tagged,
  text,
  type Value,
} from "../values/values.js";

type Element = TS.JsxElement | TS.JsxSelfClosingElement | TS.JsxFragment;

const COMPONENT_DEPTH_LIMIT = 5;
const MESSAGE_ELEMENTS = new Map(SDKS.flatMap(({ elements = {} }) => Object.entries(elements)));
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

function childrenOf(m: Machine, scope: Scope, node: Element): Value[] {
  const parts = (ts.isJsxSelfClosingElement(node) ? [] : node.children).map((child) => {
    if (ts.isJsxText(child)) return textOf(child);
    const expression = ts.isJsxExpression(child) ? child.expression : child;
    return expression ? rendered(m, evaluate(m, scope, expression), expression) : EMPTY;
  });
  return parts.filter((part) => part !== EMPTY);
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
export function renderComponent(m: Machine, component: Value, props: Value, node: TS.Node): Value | undefined {
  const isTooDeep = !m.guide && componentDepth(m) >= COMPONENT_DEPTH_LIMIT;
  if (m.reach.follow !== "all" || isTooDeep || m.isTiring) return undefined;
  if (component.kind === "function") return rendered(m, invoke(m, component, siteOf(node, [props])), node);
  if (component.kind !== "class") return undefined;
  const instance = instanceOf(m, component, m.guide ? "this" : component.node.name?.text);
  instance.fields.set("props", props);
  const method = classMember(m, component, "render", instance);
  if (method?.kind !== "function") return undefined;
  const args: Value[] = method.node.parameters.map(({ name }) => m.unknown(name));
  const prepare = m.guide && classMember(m, component, "prepare", instance);
  if (prepare?.kind === "function") args[0] = invoke(m, prepare, siteOf(node, []));
  const output = rendered(m, invoke(m, method, siteOf(node, args)), node);
  return component.prompt === undefined ? output : tagged(output, component.prompt);
}

/** An element in full. One from a package shows its children, and may make a message of them. */
function element(m: Machine, component: Value, props: Fields, node: Element): Value {
  const { tagName } = ts.isJsxElement(node) ? node.openingElement : (node as TS.JsxSelfClosingElement);
  const name = ((component.kind === "runtime" && component.external) || sourceOf(tagName)).split(".").at(-1)!;
  const role = MESSAGE_ELEMENTS.get(name);
  const output = renderComponent(m, component, props, node) ?? rendered(m, props.fields.get("children")!, node);
  return text([output], { role, opensLine: true });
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
  if (!promptFiles.get(file) && !m.guide) return m.unknown(node);
  const parts = childrenOf(m, scope, node);
  const children = text(parts);
  if (ts.isJsxFragment(node)) return children;
  const { tagName, attributes } = ts.isJsxElement(node) ? node.openingElement : node;
  const name = sourceOf(tagName);
  if (name === "br") return { kind: "constant", value: "\n", node };
  if (/System|Instruction/.test(name)) m.trace.systemTexts.push(children);
  if (/^[a-z]+$/.test(name) || ts.isJsxNamespacedName(tagName)) return children;
  if (m.guide) {
    const props = propsOf(m, scope, attributes);
    if (parts.length > 0 || !props.fields.has("children")) props.fields.set("children", listOf(m.frame, parts));
    return distribute(m, evaluate(m, scope, tagName), (component) => element(m, component, props, node));
  }
  // An element with children wraps them in a message or a tag, which adds no words.
  if (ts.isJsxElement(node) && node.children.length > 0) return text([children], { loose: true });
  const props = m.reach.follow === "all" ? propsOf(m, scope, attributes) : object(m.frame);
  return distribute(
    m,
    withInterestIn(m, [], () => evaluate(m, scope, tagName)),
    (component) => {
      const placeholder = m.unknown(`<${name} />`, [], { node, truthy: ALWAYS });
      return text(
        [renderComponent(m, component, props, node) ?? text([placeholder], { prompt: promptOf(component) })],
        {
          loose: true,
        },
      );
    },
  );
}
