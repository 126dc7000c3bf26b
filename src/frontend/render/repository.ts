import { addTo } from "../../model/groups.js";
import type { Model } from "../../model/model.js";
import type { Span } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { withoutSentTexts } from "../inventory/text/prompt-sites.js";
import type { Workspace } from "../evaluator/workspace.js";
import { openWorkspace } from "../flow/workspace.js";
import type { Codebase } from "../modules/codebase.js";
import { declarationAt } from "../modules/scopes.js";
import { spanOf } from "../spans.js";
import { isFunction, isUse, walk } from "../syntax.js";
import { hasWords, Wording } from "./wording.js";

/** Past so many modules, one request opens only those that hold prompts or tools. */
const MODULE_LIMIT = 300;
/** Until so many are open, it follows every call. */
const FREE_MODULES = 30;
/** Parsing so many characters takes about as long as one step. */
const CHARACTERS_PER_STEP = 10;

/** Whether a name is used for something that a module declares or imports, alone or as `Module.name`. */
function isOfModule(name: TS.Identifier): boolean {
  const head = ts.isPropertyAccessExpression(name.parent) ? name.parent.expression : name;
  const declaration = ts.isIdentifier(head) && isUse(head) ? declarationAt(head, head.text) : undefined;
  return declaration !== undefined && !ts.findAncestor(declaration.parent, isFunction);
}

/** What the evaluations of a repository's requests share. */
export class Repository {
  readonly wording: Wording;
  /** The same, going only by the names of prompts and not by any words. */
  readonly naming: Wording;
  /** The work done so far, in steps. */
  effort = 0;
  private readonly charged = new Set<string>();
  private readonly opened = new Set<string>();
  private readonly names = new Set<string>();
  /** By module, the names under which it declares prompts and tools. */
  private readonly holders = new Map<string, string[]>();
  private readonly nearness = new Map<string, boolean>();

  constructor(
    readonly codebase: Codebase,
    readonly model: Model,
  ) {
    const { names } = this;
    for (const { id } of model.routers) names.add(id.split(/[#.]/).at(-1)!);
    for (const { id, span, loaders, status, kind } of model.prompts) {
      if (status === "dead") continue;
      const name = id.split("#")[1];
      if (name !== undefined) names.add(name);
      for (const { path } of kind === "file" ? [span, ...loaders.map((it) => it.span)] : [span])
        addTo(this.holders, path, id);
    }
    for (const { declaration, name } of model.tools) addTo(this.holders, declaration.path, name);
    const isPromptName = (name: TS.Identifier): boolean =>
      (names.has(name.text) || this.filesImportedAs(name.getSourceFile()).has(name.text)) && isOfModule(name);
    this.wording = new Wording(isPromptName, hasWords);
    this.naming = new Wording(isPromptName, () => false);
  }

  /** A model from the cache comes with fresh trees, and a request must come out the same on those of an analysis. */
  parse(path: string): TS.SourceFile | undefined {
    const file = this.codebase.parse(path);
    return file && withoutSentTexts(file);
  }

  /** A view for one run along a request's way. */
  workspace(): Workspace {
    const { codebase, opened } = this;
    opened.clear();
    const parse = (path: string): TS.SourceFile | undefined => {
      if (opened.size >= MODULE_LIMIT && !opened.has(path) && !this.holdsText(path)) return undefined;
      opened.add(path);
      if (!this.charged.has(path)) this.effort += codebase.textOf(path).length / CHARACTERS_PER_STEP;
      this.charged.add(path);
      return this.parse(path);
    };
    return { ...openWorkspace(codebase), parse };
  }

  isWorthOpening(path: string, name: string): boolean {
    return this.opened.size < FREE_MODULES || this.opened.has(path) || this.names.has(name) || this.isNearText(path);
  }

  holdsText(path: string): boolean {
    return this.holders.has(path);
  }

  /** Whether a module holds prompts or tools, or imports one that does. */
  isNearText(path: string): boolean {
    const { codebase, nearness } = this;
    const importsText = (specifier: string): boolean => this.holdsText(codebase.resolve(path, specifier) ?? "");
    if (!nearness.has(path))
      nearness.set(path, this.holdsText(path) || codebase.scanOf(path).specifiers.some(importsText));
    return nearness.get(path)!;
  }

  /** The outermost node that is written at a span. */
  nodeAt(span: Span): TS.Node | undefined {
    const file = this.parse(span.path);
    if (!file) return undefined;
    const end = file.getPositionOfLineAndCharacter(span.endLine - 1, span.endColumn - 1);
    const start = file.getPositionOfLineAndCharacter(span.line - 1, span.column - 1);
    let found: TS.Node | undefined;
    walk(file, (node) => {
      const isAround = node.pos <= start && end <= node.end;
      if (isAround && (!found || !(ts.isCallOrNewExpression(found) && found.end === end && found.getStart() === start)))
        found = node;
      return isAround;
    });
    return found;
  }

  /** Whether code holds a call on the way of any request. */
  sendsIn(code: TS.Node): boolean {
    const { path, line, endLine } = spanOf(code);
    const isInside = (call: Span): boolean => call.path === path && line <= call.line && call.line <= endLine;
    return this.model.requests.some(({ chain }) => chain.some(isInside));
  }

  /** The modules whose text has all the words. */
  modulesWith(...words: string[]): string[] {
    const { codebase } = this;
    return codebase.productionSources.filter((path) => words.every((word) => codebase.textOf(path).includes(word)));
  }

  private filesImportedAs(file: TS.SourceFile): Set<string> {
    return this.codebase.once("prompt imports", file.fileName, () => {
      const names = new Set<string>();
      for (const { importClause, moduleSpecifier } of file.statements.filter(ts.isImportDeclaration)) {
        const path =
          importClause?.name && this.codebase.resolve(file.fileName, (moduleSpecifier as TS.StringLiteral).text);
        if (path && this.holders.get(path)?.includes(path)) names.add(importClause.name.text);
      }
      return names;
    });
  }
}
