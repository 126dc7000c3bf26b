import { LIST_METHODS } from "../../../knowledge/list-methods.js";
import type { Span } from "../../../model/span.js";
import { ts, type TS } from "../../compiler.js";
import { containerOf, declarationAt } from "../../modules/scopes.js";
import { mayHaveEffects } from "../../modules/top-level.js";
import { outermost, usagesOf } from "../../modules/usages.js";
import { spanOf } from "../../spans.js";
import { hasModifier, isFunction, nameText } from "../../syntax.js";
import {
  accessesIn,
  fieldSetBy,
  isLookedAtOnly,
  isOpenToOthers,
  isPassedOn,
  memberAround,
  thisesOf,
  type Member,
} from "./member-syntax.js";

/** The way from a value to the text in it: the names of members, and these three steps. */
export type Keys = string[];
const [ITEM, CALL, NEW] = ["[]", "()", "new ()"];

export const isMemberKey = (key: string): boolean => key !== ITEM && key !== CALL && key !== NEW;

/** Where a text goes within one module. */
export interface ValueFlow {
  /** Whether it is used, or goes somewhere that is not followed. */
  isUsed: boolean;
  /** The top-level names that hold it, which other modules may import. */
  holders: { name: string; keys: Keys }[];
  /** The members that it is put in, and the names of those that are read. */
  members: { name: string; span: Span; isMethod: boolean }[];
  read: string[];
}

const MOST_STEPS = 400;
const MOST_KEYS = 8;
/** Members that lead back to their own object: a promise's, and those between a class and its instances. */
const DETOURS = ["then", "catch", "finally", "prototype", "constructor", "valueOf"];

/**
 * Follows a text forwards through the objects, lists, classes and functions that hold it, to show that nothing takes it
 * out. Whatever is not listed here counts as a use.
 */
export class FlowTracker {
  readonly flow: ValueFlow = { isUsed: false, holders: [], members: [], read: [] };
  private readonly seen = new Set<string>();

  /** From the name of the declaration that holds a prompt, or from any node of the prompt. */
  fromName(node: TS.Node): void {
    const declaration = node.parent as TS.Node & { name?: TS.Node };
    if (declaration.name !== node || mayHaveEffects(declaration)) return this.use(declaration);
    if (ts.isObjectLiteralElementLike(declaration) || ts.isClassElement(declaration))
      return this.member(declaration, []);
    const isTopLevel =
      (ts.isVariableDeclaration(declaration) || isFunction(declaration)) &&
      containerOf(declaration) === node.getSourceFile();
    return isTopLevel && ts.isIdentifier(node) ? this.variable(declaration, node.text, []) : this.use(declaration);
  }

  variable(declaration: TS.Node, name: string, keys: Keys): void {
    const container = containerOf(declaration);

    const isTopLevel = container !== undefined && ts.isSourceFile(container);
    if (!container || ts.isModuleBlock(container)) return this.giveUp();
    if (declarationAt(declaration, name) !== declaration) return this.giveUp();
    if (!this.isNew("variable", declaration, keys)) return;
    if (isTopLevel) this.flow.holders.push({ name, keys });
    for (const usage of usagesOf(declaration, name)) if (!this.flow.isUsed) this.value(usage, keys);
  }

  private giveUp(): void {
    this.flow.isUsed = true;
  }

  private isNew(step: string, { pos, end }: TS.Node, keys: Keys): boolean {
    if (this.seen.size > MOST_STEPS || keys.length > MOST_KEYS) this.giveUp();
    const key = [step, pos, end, ...keys].join("\0");
    return !this.flow.isUsed && !this.seen.has(key) && Boolean(this.seen.add(key));
  }

  /** The text is used if this code runs. In a method, that takes a call. */
  private use(node: TS.Node): void {
    const member = memberAround(node);
    return member ? this.member(member, []) : this.giveUp();
  }

  private value(expression: TS.Node, keys: Keys): void {
    if (!this.isNew("value", expression, keys)) return;
    const node = outermost(expression);
    const { parent } = node;
    const [key, ...rest] = keys;
    const isSubject = (parent as { expression?: TS.Node }).expression === node;
    if (ts.isPropertyAssignment(parent) || ts.isShorthandPropertyAssignment(parent) || ts.isPropertyDeclaration(parent))
      return this.member(parent, keys);
    if (ts.isArrayLiteralExpression(parent)) return this.value(parent, [ITEM, ...keys]);
    if (isPassedOn(node)) return this.value(parent, keys);
    if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      if (parent.left === node) return;
      const field = fieldSetBy(parent);
      if (field) this.member(field, keys);
      return field && ts.isExpressionStatement(parent.parent) ? undefined : this.use(node);
    }
    if (key === undefined) return this.use(node);
    if (isLookedAtOnly(node)) return;
    if (ts.isSpreadAssignment(parent)) return this.object(parent.parent, keys);
    if (ts.isSpreadElement(parent) && key === ITEM && ts.isArrayLiteralExpression(parent.parent))
      return this.value(parent.parent, keys);
    if (isSubject && (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent)))
      return this.access(parent, keys);
    if (isSubject && (key === CALL ? ts.isCallExpression(parent) : key === NEW && ts.isNewExpression(parent)))
      return this.value(parent, rest);
    // Making an instance reads no static member, other than by the class's name.
    if (isSubject && ts.isNewExpression(parent) && isMemberKey(key) && ts.isIdentifier(node)) return;
    if (ts.isVariableDeclaration(parent)) return this.bind(parent, keys);
    if (ts.isForOfStatement(parent) && key === ITEM && ts.isVariableDeclarationList(parent.initializer))
      return this.bind(parent.initializer.declarations[0]!, rest);
    if (!keys.some(isMemberKey)) return this.use(node);
    if (ts.isExportAssignment(parent)) return void this.flow.holders.push({ name: "default", keys });
    if (ts.isReturnStatement(parent) || ts.isArrowFunction(parent))
      return this.returned(ts.findAncestor(parent, isFunction), keys);
    return ts.isCallExpression(parent) ? this.argument(parent, keys) : this.use(node);
  }

  /** Only `list.push(value)` is followed, into a list that has no other name yet. */
  private argument(call: TS.CallExpression, keys: Keys): void {
    const callee = call.expression;
    const list =
      ts.isPropertyAccessExpression(callee) && LIST_METHODS.get(callee.name.text)?.adds ? callee.expression : call;
    const declaration = ts.isIdentifier(list) ? declarationAt(list, list.text) : undefined;
    const isConstant =
      declaration && ts.isVariableDeclaration(declaration) && declaration.parent.flags & ts.NodeFlags.Const;
    const isFresh = isConstant && declaration.initializer && ts.isArrayLiteralExpression(declaration.initializer);
    return isFresh ? this.bind(declaration, [ITEM, ...keys]) : this.use(call);
  }

  private access(node: TS.PropertyAccessExpression | TS.ElementAccessExpression, keys: Keys): void {
    const [key = "", ...rest] = keys;
    const isElement = ts.isElementAccessExpression(node);
    const name = !isElement
      ? node.name.text
      : ts.isStringLiteralLike(node.argumentExpression)
        ? node.argumentExpression.text
        : undefined;
    if (key === ITEM) return name === undefined ? this.value(node, rest) : this.listMethod(node, name, keys);
    if (DETOURS.includes(name ?? "") || key === CALL || (key === NEW && name === undefined)) return this.use(node);
    if (name !== undefined && name !== key) return;
    this.flow.read.push(key);
    this.value(node, rest);
  }

  private listMethod(callee: TS.Expression, name: string, keys: Keys): void {
    if (name === "length") return;
    const [call, method] = [callee.parent, LIST_METHODS.get(name)];
    if (!method || !ts.isCallExpression(call) || call.expression !== callee) return this.use(callee);
    const [callback] = call.arguments;
    if (method.shows && callback) {
      // A third parameter is the list itself.
      if (!isFunction(callback) || callback.parameters.length > 2) return this.use(call);
      for (const parameter of callback.parameters.slice(0, method.shows)) this.bind(parameter, keys.slice(1));
    }
    if (method.gives) this.value(call, method.gives === "list" ? keys : keys.slice(1));
  }

  private bind(declaration: TS.VariableDeclaration | TS.ParameterDeclaration | TS.BindingElement, keys: Keys): void {
    const { name } = declaration;
    const [key, ...rest] = keys;
    const isRest = ts.isParameter(declaration) && declaration.dotDotDotToken;
    if (key === undefined || isRest || ts.isArrayBindingPattern(name)) return this.use(declaration);
    if (ts.isIdentifier(name)) return this.variable(declaration, name.text, keys);
    if (!isMemberKey(key)) return this.use(declaration);
    for (const element of name.elements) {
      if (element.dotDotDotToken) this.bind(element, keys);
      else if ((nameText(element.propertyName ?? element.name) ?? key) === key) {
        this.flow.read.push(key);
        this.bind(element, rest);
      }
    }
  }

  private returned(from: TS.FunctionLikeDeclaration | undefined, keys: Keys): void {
    if (!from || from.asteriskToken || ts.isConstructorDeclaration(from)) return this.giveUp();
    if (ts.isGetAccessor(from)) return this.member(from, keys);
    if (ts.isMethodDeclaration(from)) return this.member(from, [CALL, ...keys]);
    if (!from.name) return ts.isFunctionDeclaration(from) ? this.giveUp() : this.value(from, [CALL, ...keys]);
    return ts.isFunctionDeclaration(from) ? this.variable(from, from.name.text, [CALL, ...keys]) : this.giveUp();
  }

  private object(literal: TS.Node, keys: Keys): void {
    this.value(literal, keys);
    for (const self of thisesOf(literal)) this.value(self, keys);
  }

  private member(member: Member, inner: Keys): void {
    if (!this.isNew("member", member, inner)) return;
    const { parent } = member;
    const name = nameText(member.name);
    if (!member.name || name === undefined || !isMemberKey(name)) return this.use(parent);
    const keys = [name, ...inner];
    const { initializer } = member as { initializer?: TS.Node };
    const isMethod = ts.isMethodDeclaration(member) || (initializer !== undefined && isFunction(initializer));
    this.flow.members.push({ name, span: spanOf(member.name), isMethod });
    if (!ts.isClassLike(parent)) return this.object(parent, keys);

    const isPrivate = name.startsWith("#") || hasModifier(member, ts.SyntaxKind.PrivateKeyword);
    if (isOpenToOthers(parent, member, isPrivate) || !ts.isClassDeclaration(parent) || !parent.name)
      return this.giveUp();
    if (isPrivate) for (const holder of accessesIn(parent, name)) this.value(holder, keys);
    else {
      for (const self of thisesOf(parent)) this.value(self, keys);
      this.variable(parent, parent.name.text, hasModifier(member, ts.SyntaxKind.StaticKeyword) ? keys : [NEW, ...keys]);
    }
  }
}
