import * as language from "../../../knowledge/language.js";
import { ts, type TS } from "../../compiler.js";
import { declarationAt } from "../../modules/scopes.js";
import {
  dottedName,
  isAssignment,
  isFunction,
  isWrapperOrAwait,
  nameText,
  operatorOf,
  someName,
  someNode,
} from "../../syntax.js";
import { evaluate } from "../core/expressions.js";
import { detached } from "../core/variables.js";
import { contentsOf, type Fields, listOf, object, type Value } from "../values/values.js";
import { MUTATORS } from "./changes.js";
import type { Machine } from "./machine.js";
import { scopeAround } from "./scope.js";
import { usesOf } from "./uses.js";
import { lineageOf } from "../core/classes.js";

const PASSING_OPERATORS = new Set(["||", "&&", "??", ","]);

/** The lists and objects among some values. */
function containersAmong(values: readonly Value[]): Value[] {
  const options = values.flatMap((value) => (value.kind === "choice" ? contentsOf(value) : [value]));
  return options.filter(({ kind }) => kind === "list" || kind === "object");
}

/** The same at any depth. */
export function containersIn(values: readonly Value[]): Set<Value> {
  const found = new Set(containersAmong(values));
  for (const value of found) for (const inner of containersAmong(contentsOf(value))) found.add(inner);
  return found;
}

/** What reading a field, or any item, can give. */
function partsOf(values: readonly Value[], name?: string): Value[] {
  const read = (value: Value): Value[] => {
    if (name === undefined) return contentsOf(value);
    if (value.kind !== "object") return /^\d+$/.test(name) ? contentsOf(value) : [];
    return value.fields.has(name) ? [value.fields.get(name)!] : [];
  };
  return containersAmong(values.flatMap(read));
}

export function isInert(name: string): boolean {
  return language.INERT_GLOBALS.some((global) => name === global || name.startsWith(`${global}.`));
}

/** Whether an expression is stored to, or deleted. */
export function isWritten(node: TS.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) return parent.left === node && isAssignment(parent);
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent))
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  const isPattern = ts.isArrayLiteralExpression(parent) || ts.isObjectLiteralExpression(parent);
  const isPart = isPattern || ts.isPropertyAssignment(parent) || isWrapperOrAwait(parent);
  return ts.isDeleteExpression(parent) || (isPart && isWritten(parent));
}

/**
 * Follows a shared value through variables, callbacks, helpers and results, to see whether any code can change it.
 * Each method takes an expression and the values that it may stand for, and says whether they may be changed from there.
 */
class AliasSearch {
  private readonly watched: Set<Value>;
  private readonly visited = new Map<TS.Node, Set<Value>>();

  constructor(
    private readonly m: Machine,
    value: Value,
  ) {
    this.watched = containersIn([value]);
  }

  from(node: TS.Node, values: Value[]): boolean {
    if (!this.holdsWatched(values)) return false;
    const { parent } = node;
    this.m.step(4);
    if (isWrapperOrAwait(parent)) return this.from(parent, values);
    if (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent))
      return parent.expression === node && this.throughMember(parent, values);
    if (ts.isCallExpression(parent) || ts.isNewExpression(parent))
      return parent.expression !== node && this.asArgument(parent, node, values);
    if (ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent))
      return this.boundTo(parent.name, values);
    if (ts.isForOfStatement(parent)) {
      const [variable] = ts.isVariableDeclarationList(parent.initializer) ? parent.initializer.declarations : [];
      return variable ? this.boundTo(variable.name, this.itemsOf(values)) : true;
    }
    if (ts.isBinaryExpression(parent)) {
      if (isAssignment(parent)) return parent.right === node && this.assignedTo(parent.left, values);
      return PASSING_OPERATORS.has(operatorOf(parent)) && this.from(parent, values);
    }
    if (ts.isConditionalExpression(parent)) return parent.condition !== node && this.from(parent, values);
    if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent))
      return this.returnedBy(ts.findAncestor(parent, isFunction), values);
    if (ts.isArrayLiteralExpression(parent)) return this.from(parent, this.inList(values));
    if (ts.isSpreadElement(parent)) return this.from(parent, this.itemsOf(values));
    if (ts.isSpreadAssignment(parent)) return this.from(parent.parent, this.copiesOf(values));
    if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent)) {
      const name = nameText(parent.name);
      const holderOf = (value: Value): Value => object(this.m.frame, { fields: new Map([[name!, value]]) });
      return name === undefined || this.from(parent.parent, values.map(holderOf));
    }
    const isLookedAt =
      (ts.isStatement(parent) && !ts.isThrowStatement(parent)) ||
      ts.isPrefixUnaryExpression(parent) ||
      ts.isTypeOfExpression(parent) ||
      ts.isTemplateSpan(parent);
    return !isLookedAt;
  }

  private holdsWatched(values: readonly Value[]): boolean {
    return [...containersIn(values)].some((value) => this.watched.has(value));
  }

  private inList(values: Value[]): Value[] {
    return [listOf(this.m.frame, values)];
  }

  private copiesOf(values: Value[]): Value[] {
    return values.map((value) => ({ ...value }));
  }

  /** What a loop gets. A Map gives pairs. */
  private itemsOf(values: Value[]): Value[] {
    return values.flatMap((value) => (value.kind === "object" ? this.inList(partsOf([value])) : partsOf([value])));
  }

  private throughMember(access: TS.PropertyAccessExpression | TS.ElementAccessExpression, values: Value[]): boolean {
    const key = ts.isPropertyAccessExpression(access) ? access.name : access.argumentExpression;
    const name = ts.isElementAccessExpression(access) && ts.isIdentifier(key) ? undefined : nameText(key);
    const isWatched = (value: Value): boolean => this.watched.has(value);
    const objects = values.filter((value): value is Fields => value.kind === "object" && !value.isMap);
    if (objects.some((owner) => this.throughThis(owner))) return true;
    // A field that is already left to run time is there to be set.
    const isOpen = (value: Value): boolean =>
      value.kind === "object" && value.fields.get(name ?? "")?.kind === "runtime";
    if (isWritten(access)) return values.some((value) => isWatched(value) && !isOpen(value));
    const call = access.parent;
    if (!ts.isCallExpression(call) || call.expression !== access) return this.from(access, partsOf(values, name));
    const collections = values.filter((value) => value.kind !== "object" || value.isMap);
    if (collections.length === 0) return name === "then";
    if (name === undefined || (MUTATORS.has(name) && collections.some(isWatched))) return true;
    const items = partsOf(collections);
    const [callback] = call.arguments;
    if (callback && (name === "sort" || language.VISITING_METHODS.includes(name))) {
      const getsTwo = /^(?:reduce|sort|toSorted)/.test(name);
      if (this.passedTo(callback, getsTwo ? [items, items, [], collections] : [items, [], collections])) return true;
    }
    if (language.SCALAR_METHODS.includes(name) || name === "map" || name === "flatMap") return false;
    if (language.ITEM_METHODS.includes(name) || name.startsWith("reduce")) return this.from(call, items);
    return this.from(call, this.inList(name === "entries" ? this.inList(items) : items));
  }

  /** An object's methods and accessors know it as `this`. */
  private throughThis(owner: Fields): boolean {
    const classes = owner.instanceOf ? lineageOf(this.m, owner.instanceOf).classes : [];
    const methods = [
      ...classes.flatMap(({ node }) => node.members.filter((member) => !ts.isConstructorDeclaration(member))),
      ...contentsOf(owner).flatMap((value) => (value.kind === "function" ? [value.node] : [])),
    ];
    const changesIt = (node: TS.Node): boolean => node.kind === ts.SyntaxKind.ThisKeyword && this.from(node, [owner]);
    return methods.some((method) => this.isNew(method, [owner]) && someNode(method, changesIt));
  }

  private asArgument(call: TS.CallExpression | TS.NewExpression, argument: TS.Node, values: Value[]): boolean {
    const name = dottedName(call.expression) ?? "";
    if (!declarationAt(call, name.split(".")[0]!)) {
      const items = partsOf(values);
      if (isInert(name)) return false;
      if (language.IDENTITY_FUNCTIONS.includes(name)) return this.from(call, values);
      if (language.COPYING_FUNCTIONS.includes(name) && call.arguments!.length === 1)
        return this.from(call, this.inList(name === "Object.values" ? items : this.itemsOf(values)));
      if (name === "Object.entries") return this.from(call, this.inList(this.inList(items)));
    }
    const at = call.arguments!.indexOf(argument as TS.Expression);
    const isPlaced = !call.arguments!.slice(0, at + 1).some(ts.isSpreadElement);
    return !isPlaced || this.passedTo(call.expression, [...Array.from({ length: at }, () => []), values]);
  }

  private passedTo(callee: TS.Expression, args: Value[][]): boolean {
    const { m } = this;
    if (!args.some((values) => this.holdsWatched(values)) || isInert(dottedName(callee) ?? "")) return false;
    const isPlain = isFunction(callee) || dottedName(callee) !== undefined;
    const target = isPlain ? detached(m, callee, () => evaluate(m, scopeAround(m, callee), callee)) : undefined;
    if (target?.kind !== "function" || someName(target.node, (name) => name === "arguments")) return true;
    return target.node.parameters
      .filter(({ name }) => nameText(name) !== "this")
      .some(({ name, dotDotDotToken }, at) =>
        this.boundTo(name, dotDotDotToken ? this.inList(args.slice(at).flat()) : (args[at] ?? [])),
      );
  }

  private boundTo(target: TS.BindingName, values: Value[]): boolean {
    if (ts.isIdentifier(target)) return this.throughUses(declarationAt(target, target.text), target.text, values);
    return target.elements.some((element) => {
      if (ts.isOmittedExpression(element)) return false;
      const name = ts.isObjectBindingPattern(target) ? nameText(element.propertyName ?? element.name) : undefined;
      return this.boundTo(element.name, element.dotDotDotToken ? this.copiesOf(values) : partsOf(values, name));
    });
  }

  private assignedTo(target: TS.Expression, values: Value[]): boolean {
    return !ts.isIdentifier(target) || this.boundTo(target, values);
  }

  private throughUses(declaration: TS.Node | undefined, name: string, values: Value[]): boolean {
    if (!declaration) return true;
    return (
      this.isNew(declaration, values) &&
      (usesOf(this.m, declaration, name)?.some((use) => this.from(use, values)) ?? true)
    );
  }

  private returnedBy(owner: TS.Node | undefined, values: Value[]): boolean {
    // The row that a router gives is its answer, which its callers are trusted to leave alone.
    if (owner === this.m.root) return false;
    if (!owner) return true;
    const { parent } = owner;
    if (ts.isCallExpression(parent) && ts.isPropertyAccessExpression(parent.expression)) {
      const method = parent.expression.name.text;
      if (method === "map") return this.from(parent, this.inList(values));
      if (method === "flatMap") return this.from(parent, this.inList([...values, ...partsOf(values)]));
      return !language.VISITING_METHODS.includes(method) || (method.startsWith("reduce") && this.from(parent, values));
    }
    const declaration = ts.isVariableDeclaration(parent) ? parent : ts.isFunctionDeclaration(owner) ? owner : undefined;
    const name = nameText(declaration?.name);
    if (!declaration || name === undefined) return true;
    const isChangedAfter = (use: TS.Node): boolean =>
      !(ts.isCallExpression(use.parent) && use.parent.expression === use) || this.from(use.parent, values);
    return (
      this.isNew((owner as TS.FunctionLikeDeclaration).body!, values) &&
      (usesOf(this.m, declaration, name)?.some(isChangedAfter) ?? true)
    );
  }

  /** Whether values reach a place for the first time, which ends the search in recursive code. */
  private isNew(place: TS.Node, values: Value[]): boolean {
    const known = this.visited.get(place) ?? new Set();
    const count = known.size;
    for (const value of values) known.add(value);
    this.visited.set(place, known);
    return known.size > count;
  }
}

/** Whether the lists and objects in a value may be changed through any of the expressions that give it. */
export function mayBeChanged(m: Machine, value: Value, uses: readonly TS.Expression[]): boolean {
  const search = new AliasSearch(m, value);
  return uses.some((use) => search.from(use, containersAmong([value])));
}
