import type { Condition } from "../../model/condition.js";
import { ts, type TS } from "../compiler.js";
import type { Frame, Machine } from "./machine.js";
import { isFunction } from "../syntax.js";
import type { Value } from "./values.js";

export interface Binding {
  value: Value;
  /** The frame that declared it, and when. */
  frame: Frame;
  declared: Condition;
  node: TS.Node;
}

export class Scope {
  readonly bindings = new Map<string, Binding>();
  self?: Value;

  constructor(
    readonly container: TS.Node,
    readonly parent?: Scope,
    /** It stands for code around the root, which is not run: its variables are worked out on demand. */
    readonly isStatic = false,
  ) {}

  declare(m: Machine, name: string, value: Value, node: TS.Node): void {
    this.bindings.set(name, { value, node, frame: m.frame, declared: m.frame.path });
  }

  /** The binding, if running code has made it. */
  find(name: string): Binding | undefined {
    if (this.isStatic) return undefined;
    return this.bindings.get(name) ?? this.parent?.find(name);
  }

  get functionScope(): Scope {
    return isFunction(this.container) || !this.parent ? this : this.parent.functionScope;
  }
}

const declarations = new WeakMap<TS.Node, Map<string, TS.Node>>();

function isContainer(node: TS.Node): boolean {
  return (
    isFunction(node) ||
    ts.isSourceFile(node) ||
    ts.isBlock(node) ||
    ts.isModuleBlock(node) ||
    ts.isCaseBlock(node) ||
    ts.isCatchClause(node) ||
    ts.isIterationStatement(node, false)
  );
}

function collect(container: TS.Node): Map<string, TS.Node> {
  const found = new Map<string, TS.Node>();
  const addPattern = (declaration: TS.VariableDeclaration | TS.ParameterDeclaration | TS.ArrayBindingElement): void => {
    if (ts.isOmittedExpression(declaration)) return;
    if (ts.isIdentifier(declaration.name)) found.set(declaration.name.text, declaration);
    else declaration.name.elements.forEach(addPattern);
  };
  const add = (node: TS.Node): void => {
    if (ts.isVariableDeclaration(node) || ts.isParameter(node)) return addPattern(node);
    if (ts.isImportClause(node) || ts.isImportSpecifier(node) || ts.isNamespaceImport(node)) {
      if (node.name) found.set(node.name.text, node);
    } else if (
      (ts.isFunctionDeclaration(node) && node.body) ||
      ts.isClassDeclaration(node) ||
      ts.isEnumDeclaration(node)
    ) {
      if (node.name) found.set(node.name.text, node);
    } else if (ts.isModuleDeclaration(node) && !found.has(node.name.text)) {
      found.set(node.name.text, node);
    }
    const holdsDeclarations =
      ts.isVariableStatement(node) ||
      ts.isVariableDeclarationList(node) ||
      ts.isImportDeclaration(node) ||
      ts.isImportClause(node) ||
      ts.isNamedImports(node) ||
      ts.isCaseOrDefaultClause(node);
    if (holdsDeclarations) ts.forEachChild(node, add);
  };
  if (ts.isFunctionExpression(container) && container.name) found.set(container.name.text, container);
  ts.forEachChild(container, add);
  return found;
}

/** The names that a block, function or module declares. */
export function declarationsOf(container: TS.Node): Map<string, TS.Node> {
  let found = declarations.get(container);
  if (!found) declarations.set(container, (found = collect(container)));
  return found;
}

export function containerOf(node: TS.Node): TS.Node | undefined {
  return ts.findAncestor(node.parent, isContainer);
}

/** The declaration that a name means at a place. */
export function declarationAt(node: TS.Node, name: string): TS.Node | undefined {
  for (let container = containerOf(node); container; container = containerOf(container)) {
    const declaration = declarationsOf(container).get(name);
    if (declaration) return declaration;
  }
  return undefined;
}

export function staticScopeOf(m: Machine, container: TS.Node): Scope {
  let scope = m.staticScopes.get(container);
  if (!scope) {
    const outer = containerOf(container);
    m.staticScopes.set(container, (scope = new Scope(container, outer && staticScopeOf(m, outer), true)));
  }
  return scope;
}

export function scopeAround(m: Machine, node: TS.Node): Scope {
  return staticScopeOf(m, containerOf(node) ?? node);
}
