import { addTo, indexBy } from "../../model/groups.js";
import { firstWhere } from "../../model/sorted.js";
import { ts, type TS } from "../compiler.js";
import { isUse, isWrapperOrAwait, walk } from "../syntax.js";
import { declarationAt } from "./scopes.js";

interface Usages {
  byName: Map<string, TS.Identifier[]>;
  byDeclaration: Map<string, Map<TS.Node, TS.Identifier[]>>;
}

const usagesByFile = new WeakMap<TS.SourceFile, Usages>();

function usagesIn(file: TS.SourceFile): Usages {
  const known = usagesByFile.get(file);
  if (known) return known;
  const usages: Usages = { byName: new Map(), byDeclaration: new Map() };
  walk(file, (node) => {
    if (ts.isIdentifier(node) && isUse(node)) addTo(usages.byName, node.text, node);
    return !ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node);
  });
  usagesByFile.set(file, usages);
  return usages;
}

/** The identifiers that mean a declaration, outside types and lists of imports and exports, in source order. */
export function usagesOf(declaration: TS.Node, name: string): TS.Identifier[] {
  const { byName, byDeclaration } = usagesIn(declaration.getSourceFile());
  let groups = byDeclaration.get(name);
  if (!groups) byDeclaration.set(name, (groups = indexBy(byName.get(name) ?? [], (it) => declarationAt(it, name))));
  return groups.get(declaration) ?? [];
}

/** The expression with the parentheses, type syntax and `await` around it. */
export function outermost(node: TS.Node): TS.Node {
  let outer = node;
  while (isWrapperOrAwait(outer.parent)) outer = outer.parent;
  return outer;
}

/** The innermost node whose text, with the space before it, holds an offset. */
export function nodeAt(file: TS.SourceFile, offset: number): TS.Node {
  const holding = (node: TS.Node | undefined): TS.Node | undefined =>
    node && node.pos <= offset && offset < node.end ? node : undefined;
  const among = (nodes: readonly TS.Node[]): TS.Node | undefined =>
    holding(nodes[firstWhere(nodes, ({ end }) => end > offset)]);
  let node: TS.Node = file;
  for (let child: TS.Node | undefined = node; child; child = ts.forEachChild(node, holding, among)) node = child;
  return node;
}
