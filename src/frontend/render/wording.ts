import { REPORTERS } from "../../knowledge/helper-names.js";
import { REPORTING_METHODS } from "../../knowledge/value-flow.js";
import { ts, type TS } from "../compiler.js";
import { contentsOf, isString, promptOf, type Value } from "../evaluator/values/values.js";
import { declarationAt } from "../modules/scopes.js";
import { dottedName, isFunction, isUse, walk } from "../syntax.js";

/** Whether a name, where it is used, stands for a prompt or a tool. */
export type IsPromptName = (name: TS.Identifier) => boolean;

const WORDS = /\p{L}{2}[^\p{L}\n]* [^\p{L}\n]*\p{L}|^#+ \p{L}|^\s*<\/?\w+>|\p{L}: /u;
const VARIABLES_FOLLOWED = 3;

export function hasWords(text: string): boolean {
  return WORDS.test(text);
}

/** Whether a prompt or any words are in the values, at any depth. */
export function holdsWords(values: readonly Value[]): boolean {
  const seen = new Set(values);
  for (const value of seen) {
    if (promptOf(value) !== undefined || (isString(value) && hasWords(value.value))) return true;
    for (const inner of value.kind === "runtime" && value.madeFrom ? [value.madeFrom] : contentsOf(value))
      seen.add(inner);
  }
  return false;
}

/** An error or a line of a log, whose words are for people. */
function isReport(node: TS.Node): boolean {
  if (ts.isThrowStatement(node) || ts.isTypeNode(node)) return true;
  const names = ((ts.isCallExpression(node) || ts.isNewExpression(node)) && dottedName(node.expression)) || "";
  return (
    /Error$/.test(names) || names.split(".").some((name) => REPORTERS.includes(name) || REPORTING_METHODS.has(name))
  );
}

/** Which code has to do with the words of a request. It orders the work and picks what is listed, and decides no value. */
export class Wording {
  private readonly known = new Map<TS.Node, boolean>();

  constructor(
    private readonly isPromptName: IsPromptName,
    private readonly counts: (literal: string) => boolean,
  ) {}

  isIn(code: TS.Node | undefined): boolean {
    if (!code) return false;
    let isFound = this.known.get(code);
    if (isFound !== undefined) return isFound;
    isFound = false;
    walk(code, (node) => {
      if (isFound || isReport(node)) return false;
      const isLiteral = ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node);
      isFound = isLiteral
        ? this.counts(node.text)
        : ts.isJsxOpeningLikeElement(node) ||
          ts.isJsxFragment(node) ||
          (ts.isIdentifier(node) && this.isPromptName(node));
      return true;
    });
    this.known.set(code, isFound);
    return isFound;
  }

  /** Whether another value of an expression would change which words are used. */
  turnsOn(node: TS.Node, depth = 0): boolean {
    const { parent } = node;
    if (!parent || isFunction(node)) return false;
    if (ts.isIfStatement(parent)) {
      const leaves = [parent.thenStatement, (parent.thenStatement as TS.Block).statements?.at(-1)].some(
        (last) => last && (ts.isReturnStatement(last) || ts.isContinueStatement(last)),
      );
      const later = leaves
        ? ((parent.parent as TS.Block).statements?.filter(({ pos }) => pos >= parent.end) ?? [])
        : [];
      return [parent, ...later].some((code) => this.isIn(code));
    }
    if (ts.isForOfStatement(parent) || ts.isSwitchStatement(parent)) return this.isIn(parent);
    if (ts.isCaseClause(parent)) return this.isIn(parent.parent);
    if (ts.isTemplateSpan(parent) || ts.isJsxExpression(parent)) return this.isIn(parent.parent);
    if (ts.isSpreadElement(parent)) return this.isIn(parent.parent);
    if (ts.isVariableDeclaration(parent) || ts.isParameter(parent) || ts.isBindingElement(parent))
      return depth < VARIABLES_FOLLOWED && this.usesOf(parent).some((use) => this.turnsOn(use, depth + 1));
    if (!ts.isExpression(parent) && !ts.isObjectLiteralElementLike(parent)) return false;
    const chooses = ts.isConditionalExpression(parent) || ts.isBinaryExpression(parent) || ts.isCallExpression(parent);
    return (chooses && this.isIn(parent)) || this.turnsOn(parent, depth);
  }

  private usesOf(declaration: TS.NamedDeclaration): TS.Node[] {
    const { name } = declaration;
    const uses: TS.Node[] = [];
    if (!name || !ts.isIdentifier(name)) return uses;
    walk(ts.findAncestor(declaration, isFunction) ?? declaration.getSourceFile(), (node) => {
      const isSame = ts.isIdentifier(node) && node !== name && node.text === name.text && isUse(node);
      if (isSame && declarationAt(node, name.text) === declaration) uses.push(node);
    });
    return uses;
  }
}
