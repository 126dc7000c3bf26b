import { isFileReader } from "../../../knowledge/file-reads.js";
import {
  CHANGING_CALLS,
  COMPLAINING_CALLS,
  FOLDER_NAME_ENDINGS,
  LISTING_CALLS,
  STREAMING_CALLS,
  TESTING_CALLS,
} from "../../../knowledge/path-calls.js";
import { oneOf } from "../../../knowledge/words.js";
import type { Span } from "../../../model/span.js";
import { ts, type TS } from "../../compiler.js";
import { isGuarded } from "../../modules/bindings.js";
import { isTextFile } from "../../modules/file-roles.js";
import { filesNamedIn } from "../../modules/scan.js";
import { declarationAt } from "../../modules/scopes.js";
import { MODULE_BODY, calleeName, partAround, topLevelParts } from "../../modules/top-level.js";
import { nodeAt, outermost } from "../../modules/usages.js";
import { spanOf } from "../../spans.js";
import { isWrapperOrAwait, nameText, walk } from "../../syntax.js";
import { callsOf, type Surroundings } from "./choices.js";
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
  /** The same two for the other module that gives the name. */
  origin?: { span: Span; user: string };
  /** For a read, what comes of it if the file is not there. */
  absence?: "fatal" | "logged" | "expected";
  /** Whether the name is a member of a type. */
  typed?: boolean;
  /** Where the whole expression is. One with several values gives several uses. */
  expression?: [start: number, end: number];
  /** Whether other modules may know an unknown part. */
  open?: boolean;
}

/** Helpers of a project's own are usually named after what they wrap. */
const PURPOSES: [RegExp, PathPurpose][] = [
  [new RegExp(`^${oneOf(STREAMING_CALLS)}$`), "read"],
  [new RegExp(`^${oneOf(LISTING_CALLS)}$|^walk`), "scan"],
  [/^(?:import|require)$/, "import"],
  [new RegExp(`^${oneOf(TESTING_CALLS)}$|[eE]xists`), "test"],
  [new RegExp(`^${oneOf(CHANGING_CALLS)}$|^write`), "write"],
];
const FOLDER_NAME = new RegExp(`${oneOf(FOLDER_NAME_ENDINGS)}(?:_?name)?s?$`, "i");
const EXISTENCE_TEST = /exists|access(?:Sync)?\(|\bl?stat(?:Sync)?\(|ENOENT/i;

const testsExistence = new WeakMap<TS.Node, boolean>();

/** The name that a callee was imported or destructured by, which an alias hides. */
function originalName(call: TS.CallExpression | TS.NewExpression): string {
  const { expression } = call;
  const binding = ts.isIdentifier(expression) ? declarationAt(expression, expression.text) : undefined;
  const isAlias = binding && (ts.isImportSpecifier(binding) || ts.isBindingElement(binding));
  return (isAlias ? nameText(binding.propertyName) : undefined) ?? calleeName(call);
}

function purposeOf(node: TS.Node): PathPurpose {
  const argument = outermost(node);
  const call = ts.isArrayLiteralExpression(argument.parent) ? argument.parent.parent : argument.parent;
  if (!ts.isCallExpression(call) && !ts.isNewExpression(call)) return "other";
  const name = originalName(call);
  if (isFileReader(name)) return "read";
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

/** Whether a `catch` around the node throws again or logs a fault, so that the failure is not an expected one. */
function isComplainedOf(node: TS.Node): boolean {
  const clause = ts.findAncestor(node, ts.isTryStatement)?.catchClause;
  return (clause?.block.statements ?? []).some((statement) => {
    const call = ts.isExpressionStatement(statement) ? statement.expression : statement;
    return (
      ts.isThrowStatement(statement) || (ts.isCallExpression(call) && COMPLAINING_CALLS.includes(calleeName(call)))
    );
  });
}

function absenceAt(read: TS.Node, { doubtful, literal = read }: FoldedPath): PathUse["absence"] {
  const isTestedFor = (node: TS.Node): boolean => {
    const holder = ts.findAncestor(node, ts.isFunctionLike) ?? node.getSourceFile();
    if (!testsExistence.has(holder)) testsExistence.set(holder, EXISTENCE_TEST.test(holder.getText()));
    return testsExistence.get(holder)!;
  };
  const isCaught = (node: TS.Node): boolean => {
    const holder = ts.findAncestor(node, ts.isFunctionLike);
    const calls = holder && callsOf(holder);
    return isGuarded(node) || (Array.isArray(calls) && calls.every(isGuarded));
  };
  if (doubtful || [read, literal].some(isTestedFor)) return "expected";
  if (![read, literal].some(isCaught)) return "fatal";
  return isComplainedOf(read) ? "logged" : "expected";
}

function usesAt(node: TS.Node, user: string, folder: PathFolder): PathUse[] {
  return folder.fold(node).flatMap((path): PathUse[] => {
    const { literal, built, typed, open } = path;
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
    const isElsewhere = literal && literal.getSourceFile() !== node.getSourceFile();
    return [
      {
        pattern,
        purpose,
        span: spanOf(literal && !isElsewhere ? literal : node),
        user,
        ...(isElsewhere && { origin: { span: spanOf(literal), user: partAround(literal)?.name ?? MODULE_BODY } }),
        expression: [node.pos, node.end],
        ...(purpose === "read" && { absence: absenceAt(node, path) }),
        ...(typed && { typed }),
        ...(open && { open }),
      },
    ];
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

/** The uses that one expression gives when the calls, constants and types of other modules are looked at too. */
export function refoldedUses(
  file: TS.SourceFile,
  { expression, user }: PathUse,
  around: Surroundings,
): PathUse[] | undefined {
  const [start, end] = expression ?? [0, 0];
  const node = ts.findAncestor(nodeAt(file, start), (it) => it.pos === start && it.end === end);
  return node && usesAt(node, user, new PathFolder(file, around));
}
