import { isFileReader } from "../../knowledge/file-reads.js";
import { PURE_CALLS } from "../../knowledge/pure-calls.js";
import { ts, type TS } from "../compiler.js";
import { hasModifier, unwrapAwaited, walk } from "../syntax.js";
import { assignsExport, exportNameOf } from "./commonjs.js";

/** The owner of code that runs when its module loads. */
export const MODULE_BODY = "";

/** A piece of a module's top level: a declaration, or a statement that just runs. */
export interface TopLevelPart {
  node: TS.Node;
  /** Its name; for a destructuring or a plain statement, none. */
  name?: string;
  nameNode?: TS.Node;
  /** The namespaces around it, outermost first. */
  namespaces: string[];
  exportedAs?: string;
}

/** The last name of a callee: `join` for `path.join(…)`. */
export function calleeName(call: TS.CallExpression | TS.NewExpression | TS.TaggedTemplateExpression): string {
  const callee = ts.isTaggedTemplateExpression(call) ? call.tag : call.expression;
  if (ts.isPropertyAccessExpression(callee)) return callee.name.text;
  if (callee.kind === ts.SyntaxKind.ImportKeyword) return "import";
  return ts.isIdentifier(callee) ? callee.text : "";
}

/** Whether evaluating a declaration may do more than bind its name, such as register it somewhere. */
export function mayHaveEffects(declaration: TS.Node): boolean {
  let found = false;
  walk(declaration, (node) => {
    if (ts.isDecorator(node) || ts.isClassStaticBlockDeclaration(node)) found = true;
    else if (ts.isFunctionLike(node)) found ||= ts.canHaveDecorators(node) && ts.getDecorators(node) !== undefined;
    else if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const name = calleeName(node);
      found ||=
        !(PURE_CALLS.has(name) || isFileReader(name)) ||
        (name === "map" && !ts.isArrayLiteralExpression(receiverOf(node)));
    } else if (ts.isBinaryExpression(node))
      found ||= node.operatorToken.kind === ts.SyntaxKind.EqualsToken && !assignsExport(node);
    const runsLater =
      ts.isFunctionLike(node) || (ts.isPropertyDeclaration(node) && !hasModifier(node, ts.SyntaxKind.StaticKeyword));
    return !found && !runsLater;
  });
  return found;
}

function receiverOf(call: TS.CallExpression | TS.NewExpression): TS.Node {
  return ts.isPropertyAccessExpression(call.expression) ? unwrapAwaited(call.expression.expression) : call;
}

/** The members of a namespace count as top-level declarations. */
export function topLevelParts(statements: readonly TS.Statement[], namespaces: string[] = []): TopLevelPart[] {
  return statements.flatMap((statement): TopLevelPart[] => {
    const exported = hasModifier(statement, ts.SyntaxKind.ExportKeyword);
    const named = (node: TS.Node, nameNode: TS.Node | undefined): TopLevelPart => {
      const isDefault = ts.isExportAssignment(node) || hasModifier(statement, ts.SyntaxKind.DefaultKeyword);
      const name = nameNode && ts.isIdentifier(nameNode) ? nameNode.text : isDefault ? "default" : undefined;
      return { node, name, nameNode, namespaces, exportedAs: isDefault ? "default" : exported ? name : undefined };
    };
    if (ts.isVariableStatement(statement))
      return statement.declarationList.declarations.map((it) => named(it, it.name));
    if (ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement) || ts.isEnumDeclaration(statement)) {
      return [named(statement, statement.name)];
    }
    if (ts.isExportAssignment(statement)) return [named(statement, undefined)];
    if (ts.isExpressionStatement(statement) && assignsExport(statement.expression)) {
      const node = statement.expression;
      const name = exportNameOf(node);
      // What `module.exports` is set to can be taken apart in ways that no import shows.
      if (name !== "default") return [{ node, name, nameNode: node.left.name, namespaces, exportedAs: name }];
    }
    if (ts.isModuleDeclaration(statement) && statement.body && ts.isModuleBlock(statement.body)) {
      return topLevelParts(statement.body.statements, [...namespaces, statement.name.text]);
    }
    return [{ node: statement, namespaces }];
  });
}

const partsByFile = new WeakMap<TS.SourceFile, Map<TS.Node, TopLevelPart>>();

/** The part of its module's top level that holds a node. */
export function partAround(node: TS.Node): TopLevelPart | undefined {
  const file = node.getSourceFile();
  const parts = partsByFile.get(file) ?? new Map(topLevelParts(file.statements).map((part) => [part.node, part]));
  partsByFile.set(file, parts);
  return parts.get(ts.findAncestor(node, (above) => parts.has(above)) ?? node);
}
