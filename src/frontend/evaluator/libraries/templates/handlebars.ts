import { ALWAYS, NEVER } from "../../../../logic/diagram.js";
import type { Condition, Primitive } from "../../../../model/condition.js";
import type * as AST from "../../../../prose/handlebars-tree.js";
import { lineStartsOf, parseHandlebars } from "../../../../prose/templates.js";
import { ts } from "../../../compiler.js";
import { callFunction } from "../../core/calls.js";
import { inRound, visitOf } from "../../core/loops.js";
import { certainLength, member } from "../../core/members.js";
import { distribute, either, holdsFor } from "../../values/choices.js";
import { entriesOf, spreadFields, spreadItems } from "../../values/collections.js";
import { FlatText, HOLE } from "../../values/flat-text.js";
import { hasItems, truth } from "../../values/truth.js";
import {
  type Closure,
  constant,
  EMPTY,
  isNullish,
  object,
  promptOf,
  text,
  UNDEFINED,
  type Value,
} from "../../values/values.js";
import { registeredValue } from "./registrations.js";
import { type Job, lacks, noteSlot, shown, spotAt, valueAt } from "./source.js";

/** What names mean at a place in a template. */
export interface Context {
  value: Value;
  outer?: Context;
  /** Block parameters, and `@index` and its like. */
  locals: ReadonlyMap<string, Value>;
}

const PARTIAL_DEPTH = 8;

function isPath(node: AST.Node): node is AST.Path {
  return node.type === "PathExpression";
}

function isList(value: Value): boolean {
  if (value.kind !== "runtime") return value.kind === "list";
  return value.type === "array" || (value.annotation !== undefined && ts.isArrayTypeNode(value.annotation));
}

/** Renders one Handlebars or Mustache text. Both arms of a block are rendered, each under its own condition. */
class Renderer {
  private readonly source: FlatText;
  private readonly lineStarts: number[];

  constructor(
    private readonly job: Job,
    private readonly template: Value,
    private readonly depth: number,
  ) {
    this.source = new FlatText(template);
    this.lineStarts = lineStartsOf(this.source.characters);
  }

  render(context: Context): Value {
    const parsed = parseHandlebars(this.source.characters);
    if (!("fault" in parsed)) return text([this.program(parsed, context)], { prompt: promptOf(this.template) });
    this.job.filling.names = undefined;
    return text([this.template], { refilled: true });
  }

  private offsetOf({ line, column }: AST.Position): number {
    return this.lineStarts[line - 1]! + column;
  }

  private writtenAt({ loc }: AST.Node): { index: number; text: string } {
    const index = this.offsetOf(loc.start);
    return { index, text: this.source.characters.slice(index, this.offsetOf(loc.end)) };
  }

  private program(program: AST.Program | undefined, context: Context, parameters: Value[] = []): Value {
    if (!program) return EMPTY;
    const named = (program.blockParams ?? []).map((name, index) => [name, parameters[index] ?? UNDEFINED] as const);
    const inner = named.length > 0 ? { ...context, locals: new Map([...context.locals, ...named]) } : context;
    return text(program.body.flatMap((statement) => this.statement(statement, inner)));
  }

  private statement(node: AST.Node, context: Context): Value[] {
    this.job.m.step(2);
    switch (node.type) {
      case "ContentStatement":
        return this.content(node as AST.Content, context);
      case "MustacheStatement":
        return [this.output(node as AST.Call, context)];
      case "BlockStatement":
        return [this.block(node as AST.Call, context)];
      case "PartialStatement":
        return [this.partial(node as AST.Partial, context)];
      default:
        return node.type === "CommentStatement" ? [] : [this.unknown(node)];
    }
  }

  private content({ value, loc }: AST.Content, context: Context): Value[] {
    const start = this.source.characters.indexOf(value, this.offsetOf(loc.start));
    if (start === -1) return [constant(value)];
    return this.source.slice(start, start + value.length, promptOf(this.template), (choice) =>
      renderHandlebars(this.job, choice, context, this.depth),
    );
  }

  private unknown(node: AST.Node): Value {
    const { m, filling } = this.job;
    const label = this.writtenAt(node)
      .text.replace(/(?<=\}\})[^]*/, "")
      .replace(/[{}~]/g, "")
      .trim();
    filling.names = undefined;
    this.job.mayHaveChanged = true;
    if (m.reach.follow === "all") m.gap(filling.call, `the template's {{${label}}} is not followed`);
    return m.unknown(label);
  }

  private holderOf({ depth, parts: [head] }: AST.Path, context: Context): Context {
    const chain = [context];
    while (chain.at(-1)!.outer) chain.push(chain.at(-1)!.outer!);
    if (this.job.syntax !== "mustache" || typeof head !== "string") return chain[depth] ?? chain.at(-1)!;
    // Mustache looks outwards for a name.
    const has = ({ value }: Context): boolean => value.kind === "object" && !lacks(this.job.m, value, head);
    return chain.find(has) ?? chain.find(({ value }) => value.kind === "runtime") ?? chain.at(-1)!;
  }

  private path(node: AST.Path, context: Context): Value {
    const parts = node.parts.filter((part) => typeof part === "string");
    if (parts.length < node.parts.length || node.original.includes(HOLE)) return this.unknown(node);
    if (parts.length === 0 || node.data) this.job.filling.names = undefined;
    const isScoped = /^(?:this|\.)/.test(node.original);
    const local = isScoped ? undefined : context.locals.get(`${node.data ? "@" : ""}${parts[0]}`);
    if (local || node.data) return valueAt(this.job, local ?? UNDEFINED, parts.slice(1));
    return valueAt(this.job, this.holderOf(node, context).value, parts);
  }

  private expression(node: AST.Node, context: Context): Value {
    if (isPath(node)) return this.path(node, context);
    if (node.type === "SubExpression") return this.helper(node as AST.Call, context) ?? this.unknown(node);
    return constant(node.type === "NullLiteral" ? null : (node as { value?: Primitive }).value);
  }

  private hash({ hash }: Pick<AST.Call, "hash">, context: Context): Value {
    const pairs = (hash?.pairs ?? []).map(({ key, value }) => [key, this.expression(value, context)] as const);
    return object(this.job.m.frame, { fields: new Map(pairs) });
  }

  /** The result of a helper that the repository registers, or of `lookup`. */
  private helper(node: AST.Call, context: Context): Value | undefined {
    const { m, made, syntax, filling } = this.job;
    if (syntax === "mustache" || !isPath(node.path)) return undefined;
    const helper = registeredValue(m, made, "registerHelper", node.path.original);
    if (!helper && node.path.original !== "lookup") return undefined;
    const args = node.params.map((parameter) => this.expression(parameter, context));
    if (!helper) return member(m, args[0] ?? UNDEFINED, args[1] ?? UNDEFINED, filling.call);
    filling.names = undefined;
    if (helper.kind !== "function") return this.unknown(node);
    const options = object(m.frame, { fields: new Map([["hash", this.hash(node, context)]]) });
    options.fields.set("data", object(m.frame, { fields: new Map([["root", context.locals.get("@root")!]]) }));
    if (node.type === "BlockStatement") {
      options.fields.set("fn", this.callback(node.program, context));
      options.fields.set("inverse", this.callback(node.inverse, context));
    }
    const bound: Closure = ts.isArrowFunction(helper.node) ? helper : { ...helper, self: context.value };
    return callFunction(m, bound, [...args, options], filling.call, true);
  }

  /** `options.fn`. Its block is rendered in the template's own frame, so that nested helpers are no recursion. */
  private callback(program: AST.Program | undefined, context: Context): Value {
    const { m } = this.job;
    const { frame } = m;
    const call = (_: unknown, { args: [value = UNDEFINED] }: { args: Value[] }): Value => {
      const inner = value === context.value ? context : { ...context, value, outer: context };
      const when = m.reachedWithin(frame);
      return m.within(frame, () => m.under(when, () => this.program(program, inner)));
    };
    return m.unknown("options.fn", [], { truthy: ALWAYS, library: { call } });
  }

  private output(node: AST.Call, context: Context): Value {
    const { job } = this;
    const written = this.writtenAt(node);
    const escapes = job.escapes && node.escaped === true;
    const helped = this.helper(node, context);
    if (helped) return shown(job, helped, written.text, escapes);
    if (node.params.length > 0 || node.hash || !isPath(node.path)) return this.unknown(node);
    const value = this.path(node.path, context);
    const [head] = node.path.parts;
    const holder = this.holderOf(node.path, context);
    const isOwn = typeof head === "string" && !head.includes(HOLE) && !node.path.data && !context.locals.has(head);
    if (isOwn && !holder.outer && !job.mayHaveChanged)
      noteSlot(job, spotAt(this.source, written), head, holder.value, value, escapes);
    return shown(job, value, node.path.original, escapes);
  }

  private holds(value: Value): Condition {
    const { m } = this.job;
    return holdsFor(m, value, (option) =>
      (option.kind === "list" || option.kind === "runtime") && isList(option) ? hasItems(m, option) : truth(m, option),
    );
  }

  private branch(when: Condition, then: () => Value, otherwise: () => Value): Value {
    const { m } = this.job;
    const arm = (holds: Condition, render: () => Value): Value =>
      holds === NEVER || m.logic.excludes(m.frame.path, holds) ? EMPTY : m.under(holds, render);
    return either(m, when, arm(when, then), arm(m.logic.not(when), otherwise));
  }

  private block(node: AST.Call, context: Context): Value {
    const { m } = this.job;
    const helped = this.helper(node, context);
    if (helped) return shown(this.job, helped, node.path.original ?? "", false);
    const body = (inner = context): Value => this.program(node.program, inner, [inner.value]);
    const inverse = (): Value => this.program(node.inverse, context);
    const [parameter] = node.params;
    const name = parameter ? node.path.original : "";
    const value = this.expression(parameter ?? node.path, context);
    const within = (inner: Value): Value => body({ ...context, value: inner, outer: context });
    switch (name) {
      case "if":
        return this.branch(this.holds(value), body, inverse);
      case "unless":
        return this.branch(m.logic.not(this.holds(value)), body, inverse);
      case "with":
        return this.branch(this.holds(value), () => within(value), inverse);
      case "each":
        return distribute(m, value, (option) => this.each(node, option, context));
      case "":
        return distribute(m, value, (option) => {
          if (isList(option) && node.program) return this.each(node, option, context);
          const isSwitch = option.kind === "boolean" || (option.kind === "constant" && option.value === true);
          return this.branch(this.holds(option), () => (isSwitch ? body() : within(option)), inverse);
        });
      default: {
        const label = this.unknown(node);
        return this.branch(truth(m, label), body, inverse);
      }
    }
  }

  private each(node: AST.Call, collection: Value, context: Context): Value {
    const { m, filling } = this.job;
    const { call } = filling;
    const isTable = collection.kind === "object";
    const rows = isTable ? entriesOf(m, collection, "values", call) : collection;
    const keys = isTable ? entriesOf(m, collection, "keys", call).items : [];
    const items = isNullish(rows) || rows.kind === "constant" ? [] : spreadItems(m, rows, call);
    const certain = rows.kind === "list" ? certainLength(m, rows) : 0;
    const rounds = items.map((item, index) => {
      const { when, value } = visitOf(m, item, node.program?.blockParams?.[0] ?? "item");
      const known = (name: string, isKnown: boolean, is: Primitive): [string, Value] => [
        name,
        isKnown ? constant(is) : m.unknown(name),
      ];
      const position = known("@index", index < certain, index);
      const key = keys[index]?.value ?? position[1];
      const locals = new Map([
        ...context.locals,
        position,
        ["@key", key],
        known("@first", index < certain, index === 0),
        known("@last", certain === items.length, index === certain - 1),
      ]);
      const render = (): Value =>
        this.program(node.program, { ...context, value, outer: context, locals }, [value, key]);
      const part = m.under(when, () => inRound(m, item, call, render));
      return { when, part: either(m, when, text([part], { repeats: item.many !== undefined }), EMPTY) };
    });
    const isEmpty = node.inverse ? m.logic.not(m.logic.any(rounds.map(({ when }) => when))) : NEVER;
    const otherwise = this.branch(
      isEmpty,
      () => this.program(node.inverse, context),
      () => EMPTY,
    );
    return text([...rounds.map(({ part }) => part), otherwise]);
  }

  private partial(node: AST.Partial, context: Context): Value {
    const { job } = this;
    const { m, partials, made, filling } = job;
    const name = node.name.original;
    if (name === undefined || this.depth >= PARTIAL_DEPTH) return this.unknown(node);
    const source = partials ? valueAt(job, partials, [name]) : registeredValue(m, made, "registerPartial", name);
    if (!source || source.kind === "runtime" || isNullish(source)) return this.unknown(node);
    filling.names = undefined;
    let value = node.params[0] ? this.expression(node.params[0], context) : context.value;
    if (node.hash) {
      const merged = object(m.frame);
      for (const part of [value, this.hash(node, context)]) spreadFields(m, merged, part, filling.call);
      value = merged;
    }
    const inner = value === context.value ? context : { ...context, value, outer: context };
    return renderHandlebars(job, source, inner, this.depth + 1);
  }
}

export function renderHandlebars(job: Job, template: Value, context: Context, depth = 0): Value {
  return distribute(job.m, template, (option) => new Renderer(job, option, depth).render(context));
}
