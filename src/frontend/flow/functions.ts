import { PromptwireError } from "../../model/errors.js";
import { nearestNames } from "../../prose/nearest.js";
import { ts, type TS } from "../compiler.js";
import { promptSitesOf } from "../inventory/text/prompt-sites.js";
import { declarationsOf } from "../modules/scopes.js";
import { bindingOf, contains, isFunction, isWrapper, nameText, walkToMatches } from "../syntax.js";

const CALLBACK_METHODS = new Set(
  "map flatMap filter find findLast findIndex some every forEach reduce replace replaceAll".split(" "),
);
/** The end of a signature, with or without a result type. */
const FUNCTION_START = /=>|\)\s*[{:]|function/g;
const namesByFile = new WeakMap<TS.SourceFile, Map<TS.Node, string>>();

/** Whether a function runs as a part of the code around it: a list method's callback, or one called on the spot. */
export function isInline(node: TS.Node): boolean {
  let child = node;
  while (isWrapper(child.parent)) child = child.parent;
  const { parent } = child;
  if (!ts.isCallExpression(parent)) return false;
  return (
    parent.expression === child ||
    (ts.isPropertyAccessExpression(parent.expression) && CALLBACK_METHODS.has(parent.expression.name.text))
  );
}

export function bareNameOf(node: TS.Node): string {
  if (ts.isConstructorDeclaration(node)) return `${bareNameOf(node.parent)}.constructor`;
  return nameText(bindingOf(node)?.name) ?? (ts.findAncestor(node, isFunction) ? "default" : "module");
}

function qualifiedNameOf(node: TS.Node): string {
  if (ts.isConstructorDeclaration(node)) return bareNameOf(node);
  const binding = bindingOf(node);
  const outer = binding && bindingOf(binding.parent);
  return outer ? `${nameText(outer.name)}.${bareNameOf(node)}` : bareNameOf(node);
}

/** The JSX prompt class that a function renders. */
function componentOf(node: TS.Node): TS.Node | undefined {
  const isRender =
    ts.isMethodDeclaration(node) && nameText(node.name) === "render" && ts.isClassDeclaration(node.parent);
  return isRender && node.getSourceFile().languageVariant === ts.LanguageVariant.JSX ? node.parent : undefined;
}

/** A name for each function of a file. It is the bare name, with the declaration around it where two would clash. */
export function functionsOf(file: TS.SourceFile): Map<TS.Node, string> {
  let names = namesByFile.get(file);
  if (names) return names;
  const functions: TS.Node[] = [];
  walkToMatches(file, FUNCTION_START, (node) => {
    if (isFunction(node) && !isInline(node)) functions.push(node);
    return !ts.isTypeNode(node) || ts.isExpressionWithTypeArguments(node);
  });
  const bindings = new Map<string, Set<TS.Node | undefined>>();
  for (const node of functions)
    bindings.set(bareNameOf(node), (bindings.get(bareNameOf(node)) ?? new Set()).add(bindingOf(node)));
  const counts = new Map<string, number>();
  names = new Map<TS.Node, string>();
  namesByFile.set(file, names);
  for (const node of functions) {
    const component = componentOf(node);
    const name = component
      ? bareNameOf(component)
      : bindings.get(bareNameOf(node))!.size > 1
        ? qualifiedNameOf(node)
        : bareNameOf(node);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    names.set(node, counts.get(name) === 1 ? name : `${name}~${counts.get(name)}`);
  }
  return names;
}

export function idOf(node: TS.Node): string {
  const file = node.getSourceFile();
  const isTopLevel = ts.isFunctionDeclaration(node) && node.name && ts.isSourceFile(node.parent);
  return `${file.fileName}#${(isFunction(node) && !isTopLevel && functionsOf(file).get(node)) || bareNameOf(node)}`;
}

export function nameNodeOf(node: TS.Node): TS.Node {
  return bindingOf(componentOf(node) ?? node)?.name ?? node.getFirstToken() ?? node;
}

/** The prompt that a function's own words belong to. */
export function promptAround(node: TS.Node): string | undefined {
  const sites = promptSitesOf(node.getSourceFile());
  const declaration = sites.size > 0 ? ts.findAncestor(node, (ancestor) => sites.has(ancestor)) : undefined;
  return declaration && sites.get(declaration)!.id;
}

/** The name of the top-level declaration, or namespace member, that holds a node. */
export function ownerOf(node: TS.Node): string | undefined {
  const isTop = (parent: TS.Node | undefined): boolean =>
    parent !== undefined && (ts.isSourceFile(parent) || ts.isModuleBlock(parent));
  const owner = ts.findAncestor(node, (at) =>
    ts.isVariableDeclaration(at) ? isTop(at.parent.parent.parent) : isTop(at.parent),
  );
  if (!owner) return undefined;
  return (
    nameText((owner as TS.NamedDeclaration).name) ??
    (ts.isExportAssignment(owner) || isFunction(owner) ? "default" : undefined)
  );
}

/** The function that a name means: as `functionsOf` gives it, bare, or as a prompt's id has it. */
export function findFunction(file: TS.SourceFile, name: string): TS.Node {
  const functions = [...functionsOf(file)];
  const site = [...promptSitesOf(file)].find(([, { id }]) => id === `${file.fileName}#${name}`)?.[0];
  const bare = name.slice(name.lastIndexOf(".") + 1);
  const matches = [
    functions.filter(([, known]) => known === name),
    functions.filter(([node]) => site !== undefined && contains(site, node)).slice(0, 1),
    functions.filter(([node]) => qualifiedNameOf(node) === name).slice(0, 1),
    functions.filter(([node, known]) => bareNameOf(node) === bare && !known.includes("~")),
  ].find((found) => found.length > 0);
  const ids = (names: string[]): string => names.map((known) => `${file.fileName}#${known}`).join(" or ");
  if (matches && matches.length > 1)
    throw new PromptwireError(`"${name}" could mean ${ids(matches.map(([, known]) => known))}. Name one of them.`);
  const declaration = declarationsOf(file).get(name);
  const found =
    matches?.[0]?.[0] ?? (declaration && ts.isVariableDeclaration(declaration) ? declaration.initializer : undefined);
  if (found) return found;
  const names = functions.map(([, known]) => known).filter((known) => !known.includes("~"));
  const nearest = nearestNames(name, names);
  const remedy =
    nearest.length > 0
      ? `Did you mean ${ids(nearest)}?`
      : names.length > 0
        ? `It has ${names.slice(0, 12).join(", ")}.`
        : "It has none.";
  throw new PromptwireError(`${file.fileName} has no function named "${name}". ${remedy}`);
}
