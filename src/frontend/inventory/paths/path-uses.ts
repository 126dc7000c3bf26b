import type { Span } from "../../../model/span.js";
import { ts, type TS } from "../../compiler.js";
import { isGuarded } from "../../modules/bindings.js";
import { isTextFile } from "../../modules/file-roles.js";
import { filesNamedIn } from "../../modules/scan.js";
import { MODULE_BODY, calleeName, topLevelParts } from "../../modules/top-level.js";
import { spanOf } from "../../spans.js";
import { isWrapperOrAwait, walk } from "../../syntax.js";
import { PathFolder, type FoldedPath } from "./path-folder.js";
import { HOME, MODULE_FOLDER, UNKNOWN } from "./path-patterns.js";

/** `named` is a file name in a sentence or a command line; `other` is a path that goes somewhere unknown. */
export type PathPurpose = "read" | "scan" | "import" | "test" | "write" | "named" | "other";

export interface PathUse {
  pattern: string;
  purpose: PathPurpose;
  span: Span;
  /** The top-level declaration that holds it. */
  user: string;
  /** For a read, whether the code is ready for the file to be absent. */
  optional?: boolean;
}

const PURPOSES: [RegExp, PathPurpose][] = [
  [/^(?:read(?:Text)?File(?:Sync|String)?|readText|createReadStream)$/, "read"],
  [/^(?:(?:read|open)[dD]ir(?:ectory)?(?:Sync)?|[gG]lob(?:by)?(?:Sync)?|fg|scan(?:Sync)?|walk\w*)$/, "scan"],
  [/^(?:import|require)$/, "import"],
  [/^(?:\w*[eE]xists\w*|access(?:Sync)?|l?stat(?:Sync)?)$/, "test"],
  [
    /^(?:write\w*|appendFile\w*|outputFile\w*|mkdir\w*|rm(?:Sync)?|unlink\w*|cp(?:Sync)?|copy(?:File|Dir)?(?:Sync)?|chdir|relative)$/,
    "write",
  ],
];
const FOLDER_NAME = /(?:dir|directory|folder|path|root|cwd)(?:_?name)?s?$/i;
const EXISTENCE_TEST = /exists|access(?:Sync)?\(|\bl?stat(?:Sync)?\(|ENOENT/i;

function outermost(node: TS.Node): TS.Node {
  let outer = node;
  while (isWrapperOrAwait(outer.parent)) outer = outer.parent;
  return outer;
}

function purposeOf(node: TS.Node): PathPurpose {
  const argument = outermost(node);
  const call = ts.isArrayLiteralExpression(argument.parent) ? argument.parent.parent : argument.parent;
  if (!ts.isCallExpression(call) && !ts.isNewExpression(call)) return "other";
  const name = calleeName(call);
  if (name === "file" && ts.isPropertyAccessExpression(call.parent))
    return call.parent.name.text === "text" ? "read" : "other";
  if (/^(?:import\.meta\.glob\w*|require\.context)$/.test(call.expression.getText())) return "import";
  return PURPOSES.find(([names]) => names.test(name))?.[1] ?? "other";
}

function isNamedAsFolder(node: TS.Node | undefined): boolean {
  const holder = node && ts.findAncestor(node.parent, (above) => !ts.isExpression(above));
  const name = (holder as { name?: TS.Node } | undefined)?.name;
  return name !== undefined && ts.isIdentifier(name) && FOLDER_NAME.test(name.text);
}

function mayBePath(node: TS.Node): boolean {
  if (!ts.isIdentifier(node)) return ts.isExpression(node) && !isWrapperOrAwait(node);
  const parent = node.parent as TS.Node & { name?: TS.Node };
  return parent.name !== node || ts.isShorthandPropertyAssignment(parent);
}

function isOptional(read: TS.Node, path: FoldedPath, folder: PathFolder): boolean {
  if (path.doubtful) return true;
  return [read, path.literal ?? read].some((node) => {
    if (isGuarded(node)) return true;
    const holder = ts.findAncestor(node, ts.isFunctionLike);
    if (EXISTENCE_TEST.test((holder ?? node.getSourceFile()).getText())) return true;
    return holder !== undefined && (folder.callsOf(holder)?.every(isGuarded) ?? false);
  });
}

function usesAt(node: TS.Node, user: string, folder: PathFolder): PathUse[] {
  return folder.fold(node).flatMap((path): PathUse[] => {
    const { literal, built } = path;
    let { pattern } = path;
    if (pattern === UNKNOWN || pattern.startsWith(HOME) || !(built || literal)) return [];
    const purpose = purposeOf(node);
    if (!built && purpose !== "read" && /\s/.test(pattern)) {
      const names = Array.from(filesNamedIn(pattern), (it) => it.path).filter(isTextFile);
      if (isTextFile(pattern) && names.length > 0 && pattern.length < 200) names.push(pattern);
      return names.map((name) => ({ pattern: name, purpose: "named", span: spanOf(node), user }));
    }
    const isModuleRelative = purpose === "import" && pattern.startsWith(".");
    // An import of a fixed path is among the module's bindings.
    if (purpose === "import" && ts.isStringLiteralLike(node) && /^(?:import|require)$/.test(calleeOf(node))) return [];
    if (isModuleRelative) pattern = `${MODULE_FOLDER}/${pattern}`;
    const looksLikePath = built || isTextFile(pattern) || /^\.\.?\/|\/\*/.test(pattern) || isNamedAsFolder(literal);
    const isRoute = pattern.includes("://") || (pattern.startsWith("/") && purpose === "other" && !isTextFile(pattern));
    if (isRoute || (purpose === "other" && !looksLikePath)) return [];
    const optional = purpose === "read" && isOptional(node, path, folder);
    return [{ pattern, purpose, span: spanOf(literal ?? node), user, ...(optional && { optional }) }];
  });
}

function calleeOf(argument: TS.Node): string {
  return ts.isCallExpression(argument.parent) ? calleeName(argument.parent) : "";
}

/** The whole path expressions of a file: those that are not part of a longer one. */
export function pathUsesOf(file: TS.SourceFile): PathUse[] {
  const folder = new PathFolder(file);
  const candidates: { node: TS.Node; user: string }[] = [];
  for (const { node: root, name: user = MODULE_BODY } of topLevelParts(file.statements)) {
    if (ts.isImportDeclaration(root) || (ts.isExportDeclaration(root) && root.moduleSpecifier)) continue;
    walk(root, (node) => {
      if (mayBePath(node) && folder.fold(node).some((path) => path.pattern !== UNKNOWN))
        candidates.push({ node, user });
      return !ts.isLiteralTypeNode(node);
    });
  }
  return candidates.flatMap(({ node, user }) => (folder.consumed.has(node) ? [] : usesAt(node, user, folder)));
}
