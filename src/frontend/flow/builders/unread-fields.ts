import type { Call } from "../../../model/builders.js";
import { ts, type TS } from "../../compiler.js";
import { declarationAt } from "../../modules/scopes.js";
import { isFunction, nameText, unwrap, walk } from "../../syntax.js";
import { spanOf } from "../../spans.js";

const HELPER_DEPTH_LIMIT = 3;

/** The other places in a function that spell a declared name. */
function mentionsOf(declared: TS.Identifier, owner: TS.Node): TS.Identifier[] {
  const mentions: TS.Identifier[] = [];
  walk(owner, (node) => {
    if (ts.isIdentifier(node) && node.text === declared.text && node !== declared) mentions.push(node);
    return !ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node);
  });
  return mentions;
}

/** The fields that a pattern takes and its function goes on to use. A leading underscore ignores one on purpose. */
function namesIn(pattern: TS.BindingName, owner: TS.Node): string[] | undefined {
  if (!ts.isObjectBindingPattern(pattern) || pattern.elements.some((element) => element.dotDotDotToken))
    return undefined;
  const names = pattern.elements
    .filter(({ name }) => !ts.isIdentifier(name) || name.text.startsWith("_") || mentionsOf(name, owner).length > 0)
    .map((element) => nameText(element.propertyName ?? element.name));
  return names.every((name) => name !== undefined) ? names : undefined;
}

function initializerOf(declaration: TS.Node | undefined): TS.Node | undefined {
  if (!declaration || !ts.isVariableDeclaration(declaration) || !ts.isIdentifier(declaration.name)) return undefined;
  const isConstant = (declaration.parent.flags & ts.NodeFlags.Const) !== 0;
  return isConstant && declaration.initializer ? unwrap(declaration.initializer) : undefined;
}

/** What a function of the same file reads from an object that it is handed. */
function fieldsReadByHelper(call: TS.CallExpression, argument: TS.Identifier, depth: number): string[] | undefined {
  if (depth >= HELPER_DEPTH_LIMIT || !ts.isIdentifier(call.expression) || call.arguments.some(ts.isSpreadElement))
    return undefined;
  const declaration = declarationAt(call, call.expression.text);
  const helper = initializerOf(declaration) ?? declaration;
  return helper && isFunction(helper) ? fieldsRead(helper, call.arguments.indexOf(argument), depth + 1) : undefined;
}

/** The fields that a function reads from a parameter; undefined if the object goes out of sight as a whole. */
function fieldsRead(callee: TS.FunctionLikeDeclaration, index: number, depth = 0): string[] | undefined {
  const parameter = callee.parameters.filter(({ name }) => nameText(name) !== "this")[index];
  if (!parameter || parameter.dotDotDotToken || /\barguments[[.,)]/.test(callee.getText())) return undefined;
  if (!ts.isIdentifier(parameter.name)) return namesIn(parameter.name, callee);
  if (parameter.name.text.startsWith("_")) return undefined;
  const reads = mentionsOf(parameter.name, callee).map((node) => {
    const { parent } = node;
    if (ts.isPropertyAccessExpression(parent)) return parent.expression === node ? [parent.name.text] : [];
    if (ts.isCallExpression(parent)) return fieldsReadByHelper(parent, node, depth);
    return ts.isVariableDeclaration(parent) && parent.initializer === node ? namesIn(parent.name, callee) : undefined;
  });
  return reads.every((read) => read !== undefined) ? reads.flat() : undefined;
}

/** The object that is written in the call, or in a local constant that nothing else uses. */
function literalOf(argument: TS.Expression): TS.ObjectLiteralExpression | undefined {
  let value: TS.Node | undefined = unwrap(argument);
  if (ts.isIdentifier(value)) {
    const declaration = declarationAt(value, value.text);
    const owner = ts.findAncestor(declaration, isFunction);
    value = owner && mentionsOf(value, owner).length === 1 ? initializerOf(declaration) : undefined;
  }
  return value && ts.isObjectLiteralExpression(value) ? value : undefined;
}

/** The fields that a call passes and its callee never reads. */
export function unreadFields(call: TS.CallExpression, callee: TS.FunctionLikeDeclaration): Call["unreadFields"] {
  if (call.arguments.some(ts.isSpreadElement)) return [];
  return call.arguments.flatMap((argument, index) => {
    const literal = literalOf(argument);
    const read = literal && fieldsRead(callee, index);
    // A method of the object can read any of its fields.
    if (!literal || !read || literal.properties.some((field) => isFunction(field))) return [];
    return literal.properties.flatMap(({ name: node }) => {
      const name = nameText(node);
      return name === undefined || read.includes(name) ? [] : [{ name, span: spanOf(node!) }];
    });
  });
}
