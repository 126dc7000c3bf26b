import { addTo } from "../../../model/groups.js";
import { ts, type TS } from "../../compiler.js";
import { nameOf } from "../../modules/paths.js";
import { calleeName } from "../../modules/top-level.js";
import { hasModifier, unwrapAwaited, walk } from "../../syntax.js";
import { HOME, MODULE_FOLDER, UNKNOWN, WORKING_FOLDER } from "./path-patterns.js";

/** One value that a path expression can have. */
export interface FoldedPath {
  pattern: string;
  /** The last string that went into it, other than a bare extension. */
  literal?: TS.Node;
  /** Whether a path function made it, so that it is surely a path. */
  built?: boolean;
  /** Whether it is one choice of several, which the code may never make. */
  doubtful?: boolean;
}

type Binding = TS.VariableDeclaration | TS.ParameterDeclaration | TS.BindingElement;

const MOST_VALUES = 64;
const MOST_PARTS = 24;
const DEEPEST = 24;
const ANYTHING: FoldedPath[] = [{ pattern: UNKNOWN }];
const PASSES_THROUGH = /^(?:fileURLToPath|fromFileUrl|pathToFileURL|normalize|realpath(?:Sync)?|String)$/;
const JOINS = /^(?:join|joinPath|resolve|resolvePath)$/;

function known(pattern: string): FoldedPath[] {
  return [{ pattern, built: true }];
}

function combine(parts: FoldedPath[][], glue: (left: string, right: string) => string): FoldedPath[] {
  return parts.reduce((lefts, choices) => {
    const rights = lefts.length * choices.length > MOST_VALUES ? ANYTHING : choices;
    return lefts.flatMap((left) =>
      rights.map((right) => ({
        pattern: glue(left.pattern, right.pattern).slice(0, 500),
        literal: /^(?:\.\w+)?$/.test(right.pattern) ? (left.literal ?? right.literal) : (right.literal ?? left.literal),
        built: left.built || right.built,
        doubtful: left.doubtful || right.doubtful || (lefts.length > 1 && rights.length > 1),
      })),
    );
  });
}

function joinPatterns(left: string, right: string): string {
  return [MODULE_FOLDER, WORKING_FOLDER, HOME].includes(right.charAt(0)) ? right : `${left}/${right}`;
}

function scopeOf(binding: Binding): TS.Node | undefined {
  return ts.findAncestor(
    binding.parent,
    (it) => ts.isFunctionLike(it) || ts.isIterationStatement(it, false) || "statements" in it,
  );
}

/** Works out the values of the path expressions of one file, as far as its own constants and helpers show them. */
export class PathFolder {
  /** The expressions that went into a larger one. */
  readonly consumed = new Set<TS.Node>();
  private readonly bindings = new Map<string, { binding: Binding; scope?: TS.Node }[]>();
  private readonly references = new Map<string, TS.Identifier[]>();
  private readonly values = new Map<TS.Node, FoldedPath[]>();
  private depth = 0;

  constructor(private readonly file: TS.SourceFile) {
    walk(file, (node) => {
      if (!ts.isIdentifier(node)) return;
      const { parent, text } = node;
      const declares = (parent as { name?: TS.Node }).name === node && !ts.isShorthandPropertyAssignment(parent);
      if (!declares) addTo(this.references, text, node);
      else if (ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent)) {
        addTo(this.bindings, text, { binding: parent, scope: scopeOf(parent) });
      }
    });
  }

  /** The calls of a named function; undefined if it can also be called from somewhere else. */
  callsOf(helper: TS.Node): TS.CallExpression[] | undefined {
    const declaration = ts.isFunctionDeclaration(helper) ? helper : helper.parent;
    if (!ts.isFunctionDeclaration(declaration) && !ts.isVariableDeclaration(declaration)) return undefined;
    if (!declaration.name || !ts.isIdentifier(declaration.name) || isExported(declaration)) return undefined;
    const calls = (this.references.get(declaration.name.text) ?? []).map((name) =>
      ts.isCallExpression(name.parent) && name.parent.expression === name ? name.parent : undefined,
    );
    return calls.length > 0 && calls.every((call) => call !== undefined) ? calls : undefined;
  }

  fold(node: TS.Node): FoldedPath[] {
    let value = this.values.get(node);
    if (value) return value;
    if (this.depth > DEEPEST) return ANYTHING;
    this.values.set(node, ANYTHING);
    this.depth++;
    value = this.evaluate(node);
    this.depth--;
    this.values.set(node, value);
    return value;
  }

  private part(expression: TS.Node): FoldedPath[] {
    const node = unwrapAwaited(expression);
    this.consumed.add(node);
    return this.fold(node);
  }

  private either(choices: TS.Node[]): FoldedPath[] {
    const values = choices.flatMap((choice) => this.part(choice));
    return values.length > MOST_VALUES ? ANYTHING : values;
  }

  private evaluate(node: TS.Node): FoldedPath[] {
    if (ts.isStringLiteralLike(node)) return [{ pattern: node.text, literal: node }];
    if (ts.isIdentifier(node)) return this.identifier(node);
    if (ts.isPropertyAccessExpression(node)) return this.property(node);
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) return this.call(node);
    if (ts.isTemplateExpression(node) && node.templateSpans.length < MOST_PARTS) {
      const text = (pattern: string): FoldedPath[] => [{ pattern, literal: node }];
      const parts = node.templateSpans.flatMap((span) => [this.part(span.expression), text(span.literal.text)]);
      return combine([text(node.head.text), ...parts], (left, right) => left + right);
    }
    if (ts.isConditionalExpression(node))
      return this.either([node.whenTrue, node.whenFalse]).map((it) => ({ ...it, doubtful: true }));
    if (!ts.isBinaryExpression(node)) return ANYTHING;
    const operator = node.operatorToken.kind;
    if (operator === ts.SyntaxKind.PlusToken)
      return combine([this.part(node.left), this.part(node.right)], (left, right) => left + right);
    if (operator !== ts.SyntaxKind.QuestionQuestionToken && operator !== ts.SyntaxKind.BarBarToken) return ANYTHING;
    return this.either([node.left, node.right]).map((it) => ({ ...it, doubtful: true }));
  }

  private ownFile(): FoldedPath[] {
    return known(`${MODULE_FOLDER}/${nameOf(this.file.fileName)}`);
  }

  private identifier(node: TS.Identifier): FoldedPath[] {
    if (node.text === "__dirname") return known(MODULE_FOLDER);
    if (node.text === "__filename") return this.ownFile();
    const candidates = this.bindings.get(node.text) ?? [];
    const binding = candidates.length > 200 ? undefined : nearest(candidates, node);
    if (binding && ts.isParameter(binding)) {
      const index = binding.parent.parameters.indexOf(binding);
      const given = binding.dotDotDotToken
        ? undefined
        : this.callsOf(binding.parent)?.map((call) => call.arguments[index] ?? binding.initializer);
      return given?.every((argument) => argument !== undefined) && given.length <= MOST_VALUES
        ? this.either(given)
        : ANYTHING;
    }
    if (!binding?.initializer || !ts.isVariableDeclaration(binding) || !(binding.parent.flags & ts.NodeFlags.Const))
      return ANYTHING;
    // An exported path is a reference by itself, since other modules may build on it.
    return isExported(binding) ? this.fold(unwrapAwaited(binding.initializer)) : this.part(binding.initializer);
  }

  private property(node: TS.PropertyAccessExpression): FoldedPath[] {
    const name = node.name.text;
    if (ts.isMetaProperty(node.expression)) return name.startsWith("dir") ? known(MODULE_FOLDER) : this.ownFile();
    if (/^(?:HOME|USERPROFILE|APPDATA|XDG_\w+)$/.test(name)) return known(HOME);
    return /^(?:pathname|href|fsPath)$/.test(name) ? this.part(node.expression) : ANYTHING;
  }

  private call(node: TS.CallExpression | TS.NewExpression): FoldedPath[] {
    const name = calleeName(node);
    const [first, second] = node.arguments ?? [];
    if (name === "cwd") return known(WORKING_FOLDER);
    if (name === "homedir" || name === "tmpdir") return known(HOME);
    if (!first || (node.arguments?.length ?? 0) > MOST_PARTS) return ANYTHING;
    if (PASSES_THROUGH.test(name)) return this.part(first);
    if (name === "dirname") return combine([this.part(first), known("..")], joinPatterns);
    if (name === "URL")
      return second ? combine([this.part(second), known(".."), this.part(first)], joinPatterns) : this.part(first);
    if (!JOINS.test(name)) return ANYTHING;
    const receiver = ts.isPropertyAccessExpression(node.expression) ? node.expression.expression : undefined;
    if (receiver && (ts.isMetaProperty(receiver) || (ts.isIdentifier(receiver) && receiver.text === "require"))) {
      return combine([known(MODULE_FOLDER), this.part(first)], joinPatterns);
    }
    // `join` is also a method of arrays, and `resolve` one of promises.
    if (!second && !(name === "resolve" && receiver?.getText() === "path")) return ANYTHING;
    const parts = (node.arguments ?? []).map((argument) => this.part(argument));
    return combine(parts, joinPatterns).map((it) => ({ ...it, built: true }));
  }
}

function isExported(declaration: TS.FunctionDeclaration | TS.VariableDeclaration): boolean {
  const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return hasModifier(statement, ts.SyntaxKind.ExportKeyword);
}

function nearest(candidates: { binding: Binding; scope?: TS.Node }[], use: TS.Node): Binding | undefined {
  let best: { binding: Binding; start: number } | undefined;
  for (const { binding, scope } of candidates) {
    if (scope && scope.pos <= use.pos && use.end <= scope.end && scope.pos >= (best?.start ?? 0))
      best = { binding, start: scope.pos };
  }
  return best?.binding;
}
