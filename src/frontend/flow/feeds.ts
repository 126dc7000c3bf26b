import { addTo } from "../../model/groups.js";
import { ts, type TS } from "../compiler.js";
import { declarationAt } from "../modules/scopes.js";
import { isFunction, isUse, walk } from "../syntax.js";

const usesByFunction = new WeakMap<TS.Node, Map<string, TS.Identifier[]>>();
const localsByCode = new WeakMap<TS.Node, TS.NamedDeclaration[]>();

/** The identifiers that read a variable, in source order. */
export function usesIn(root: TS.Node): TS.Identifier[] {
  const uses: TS.Identifier[] = [];
  walk(root, (node) => {
    if (ts.isIdentifier(node) && isUse(node)) uses.push(node);
    return !ts.isTypeNode(node);
  });
  return uses;
}

/** The parameter or variable of a function that an identifier reads. */
export function localOf(use: TS.Identifier): TS.NamedDeclaration | undefined {
  const declaration = declarationAt(use, use.text);
  return declaration && ts.findAncestor(declaration.parent, isFunction)
    ? (declaration as TS.NamedDeclaration)
    : undefined;
}

/** All the uses of a local variable. */
export function usesOf(local: TS.NamedDeclaration): TS.Identifier[] {
  const owner = ts.findAncestor(local.parent, isFunction)!;
  let byName = usesByFunction.get(owner);
  if (!byName) {
    usesByFunction.set(owner, (byName = new Map<string, TS.Identifier[]>()));
    for (const use of usesIn(owner)) addTo(byName, use.text, use);
  }
  return (byName.get(local.name!.getText()) ?? []).filter((use) => declarationAt(use, use.text) === local);
}

/** The statement that starts with this use, as `list.push(…)` and `options.key = …` do. */
function changeAt(use: TS.Identifier): TS.Node | undefined {
  const statement = ts.findAncestor(use, (node) => node.pos !== use.pos || ts.isExpressionStatement(node));
  return statement?.pos === use.pos ? statement : undefined;
}

/** Remembered, since the same long initializers feed many calls of a function. */
function localsIn(code: TS.Node): TS.NamedDeclaration[] {
  if (!localsByCode.has(code)) localsByCode.set(code, [...new Set(usesIn(code).flatMap((use) => localOf(use) ?? []))]);
  return localsByCode.get(code)!;
}

/** The code with all that may flow into it through local variables: their initializers, and the statements that change them. */
export function feedsOf(code: readonly TS.Node[]): TS.Node[] {
  const feeds = new Set(code);
  const seen = new Set<TS.Node>();
  for (const feed of feeds) {
    for (const local of localsIn(feed)) {
      if (seen.has(local) || isFunction(local)) continue;
      seen.add(local);
      const variable = ts.findAncestor(local, (node) => ts.isVariableDeclaration(node) || ts.isParameter(node));
      const sources = [(variable as TS.VariableDeclaration | undefined)?.initializer, ...usesOf(local).map(changeAt)];
      for (const source of sources) if (source) feeds.add(source);
    }
  }
  return [...feeds];
}
