import { SDKS } from "../../knowledge/sdks/index.js";
import type { Parts } from "../../knowledge/sdks/sdk.js";
import type { Request, Role, SentRead, Tool } from "../../model/requests.js";
import type { RequestSetting } from "../../model/settings.js";
import type { Gap } from "../../model/span.js";
import type { Codebase } from "../modules/codebase.js";
import { Dispatch } from "./dispatch.js";
import {
  ANY_KEY,
  beside,
  endsIn,
  isA,
  keyOfPlace,
  placesOf,
  type CallNode,
  type FunctionNode,
  type Place,
} from "./graph.js";
import { Program } from "./program.js";
import { maySend } from "./signs.js";
import { partsOfShape, sinkOf, type Sink } from "./sinks.js";
import { collect, isAround, Supply, withBorrowed, type Slot, type Surroundings } from "./supply.js";
import { argumentsOf } from "./through-call.js";
import { constantOf, fieldsOfSchema, notesIn, toolsIn, type Part, type ToolDeclaration } from "./tools.js";
import type { Way } from "./walk.js";

/** A literal that flows into a request or a tool. It has no role if it is only handed to a prompt library. */
export interface SentText {
  path: string;
  start: number;
  role?: Role;
  /** It describes one parameter of a tool. */
  isNote?: boolean;
}

/** The texts and files that something is made of. Which prompts they belong to is for the inventory to say. */
export interface Sources {
  texts: SentText[];
  reads: SentRead[];
}

export interface Traffic extends Sources {
  requests: (Omit<Request, "prompts"> & Sources)[];
  tools: (Omit<Tool, "prompts"> & Sources)[];
  gaps: Gap[];
}

/** A call that sends, itself or through the function that it calls. */
interface Sending {
  call: Place<CallNode>;
  sink?: Sink;
  /** The calls inside its callee that it leads to, and those that lead to it. */
  inner: Set<Sending>;
  outer: Set<Sending>;
  supply: Supply;
}

const WRAPPER_LIMIT = 12;
/** A value inside a sentence is followed less far. */
const WRAPPERS_FOR_A_VALUE = 3;
const TEMPLATES = SDKS.flatMap(({ templates = {} }) => Object.entries(templates));

function slotsOf({ system = [], user = [], tools = [] }: Parts): [Slot, string[]][] {
  return Object.entries({ system, user, tools }).flatMap(([slot, paths]) =>
    paths.map((path): [Slot, string[]] => [slot as Slot, path.split(".").filter(Boolean)]),
  );
}

/** All that the start leads to, itself first. */
function closure(start: Sending, next: (sending: Sending) => Iterable<Sending>): Set<Sending> {
  const all = new Set([start]);
  for (const sending of all) for (const other of next(sending)) all.add(other);
  return all;
}

class Tracer {
  private readonly program: Program;
  private readonly around: Surroundings;
  private readonly sendings = new Map<string, Sending>();
  private readonly declarations = new Map<string, ToolDeclaration>();
  private readonly searched = new Set<string>();
  /** What messages and bodies hold, whether or not their way to a call is known. */
  private readonly loose = new Supply();
  private readonly templates = new Supply();

  constructor(codebase: Codebase) {
    this.program = new Program(codebase);
    this.around = {
      shared: new Map(),
      pending: [],
      dispatch: new Dispatch(this.program),
      isTool: (at, offered) => this.isTool(at, offered),
    };
  }

  trace(settings: readonly RequestSetting[]): Traffic {
    const { program, around } = this;
    const graphs = program.codebase.productionSources.flatMap(
      (path) => (maySend(program.codebase, path, settings) && program.graphOf(path)) || [],
    );
    for (const graph of graphs) {
      this.isTool(beside({ graph }));
      for (const call of placesOf(graph, "call")) {
        const sink = sinkOf(around.dispatch, call, settings);
        if (sink) this.sendingAt(call).sink = sink;
        for (const [slot, [index, ...keys]] of sink ? slotsOf(sink.parts) : [])
          this.ask(this.sendingAt(call), slot, Number(index), keys, {});
        const [index, ...keys] = TEMPLATES.find(([maker]) => endsIn(call.node.spelling, maker))?.[1].split(".") ?? [];
        if (index !== undefined)
          collect(around, "user", this.templates, (walk) =>
            walk.argument(argumentsOf(call), Number(index), keys, { detours: Infinity }),
          );
      }
    }
    this.settle();
    for (const object of graphs.flatMap((graph) => placesOf(graph, "object"))) {
      for (const [slot, keys] of slotsOf({ ...partsOfShape(object), tools: [] }))
        collect(around, slot, this.loose, (walk) => walk.ask(object, keys, {}));
    }
    this.settle();
    return this.results();
  }

  private settle(): void {
    const { pending } = this.around;
    for (const search of pending) search();
    pending.length = 0;
  }

  private isTool(at: Place, offered?: ToolDeclaration): boolean {
    const { declarations } = this;
    if (!this.searched.has(at.graph.path)) {
      this.searched.add(at.graph.path);
      for (const tool of toolsIn(this.around.dispatch, at.graph))
        if (this.isOwn(tool)) declarations.set(keyOfPlace(tool.at), tool);
    }
    if (offered && this.isOwn(offered)) declarations.set(keyOfPlace(at), offered);
    return declarations.has(keyOfPlace(at));
  }

  /** False for an object that only gives another form to tools which are declared elsewhere. */
  private isOwn({ name, description: [description] }: ToolDeclaration): boolean {
    return name
      ? constantOf(this.around.dispatch, name) !== undefined || !isA(description, "field")
      : !isA(description, "field");
  }

  private sendingAt(call: Place<CallNode>): Sending {
    const key = keyOfPlace(call);
    if (!this.sendings.has(key))
      this.sendings.set(key, { call, inner: new Set(), outer: new Set(), supply: new Supply() });
    return this.sendings.get(key)!;
  }

  /** Follows one argument. Where it is a parameter of the function around the call, that function's callers send it. */
  private ask(sending: Sending, slot: Slot, index: number, keys: readonly string[], way: Way): void {
    const around: Surroundings = {
      ...this.around,
      passesOn: (owner, ...question) => isAround(owner, sending.call) && this.askCallers(sending, owner, ...question),
    };
    this.around.pending.push(() =>
      collect(around, slot, sending.supply, (walk) => walk.argument(argumentsOf(sending.call), index, keys, way)),
    );
  }

  private askCallers(
    inner: Sending,
    owner: Place<FunctionNode>,
    index: number,
    keys: readonly string[],
    way: Way,
    slot: Slot,
  ): true {
    const wrappers = (way.wrappers ?? 0) + (way.isValue ? WRAPPERS_FOR_A_VALUE : 1);
    if (wrappers > WRAPPER_LIMIT) {
      if (!way.isValue && slot === "system") inner.supply.losses.add("it passes through too many wrappers");
      return true;
    }
    const callers = this.around.dispatch.callersOf(owner).map((call) => this.sendingAt(call));
    for (const outer of callers.filter((it) => it !== inner)) {
      outer.inner.add(inner);
      inner.outer.add(outer);
      this.ask(outer, slot, index, keys, { ...way, wrappers });
    }
    inner.supply.hasOtherTools ||= slot === "tools" && callers.length === 0;
    return true;
  }

  private sourcesOf(own: readonly Supply[]): Sources {
    this.settle();
    const supplies = withBorrowed(own);
    const texts = supplies
      .flatMap((supply) => supply.texts)
      .map(({ at, role }) => ({ path: at.graph.path, start: at.node.start, role }));
    const reads = supplies
      .flatMap((supply) => supply.reads)
      .map((read) => ({ ...read, places: read.places.map((at) => this.program.spanOf(at)) }));
    return { texts, reads };
  }

  private describe(tool: ToolDeclaration, key: string | undefined): Traffic["tools"][number] {
    const { program, around } = this;
    const textOf = (parts: Part[]): Sources => {
      const supply = new Supply();
      for (const [at, keys] of parts) collect(around, "tool", supply, (walk) => walk.ask(at, keys, {}));
      return this.sourcesOf([supply]);
    };
    const written = tool.name && constantOf(around.dispatch, tool.name);
    const holder = isA(tool.at, "object") && !tool.name ? tool.at.node.holder : undefined;
    const fields = tool.schema && fieldsOfSchema(around.dispatch, tool.schema);
    const notes = textOf((fields ?? []).flatMap(([, field]) => notesIn(field)).map((note) => [note, []]));
    const { texts, reads } = textOf([tool.description]);
    const [handler] = tool.handler ? around.dispatch.valuesCalled(tool.handler).functions : [];
    return {
      // The key of a record comes first, since that is the name that such SDKs send.
      name: written?.value ?? key ?? holder?.name ?? "",
      span: program.spanOf(written?.at.graph === tool.at.graph ? written.at : tool.at),
      declaration: program.spanOf(tool.at),
      isNameGuessed: (!written && key === undefined && !holder?.isField) || undefined,
      parameters: fields && [...new Set(fields.map(([name]) => name))],
      handler: handler && program.spanOf(handler),
      texts: [...texts, ...notes.texts.map((text) => ({ ...text, isNote: true }))],
      reads,
    };
  }

  /** The outermost calls that supply something, and the sending calls that nothing supplies. */
  private origins(): Sending[] {
    const all = [...this.sendings.values()];
    const supplying = new Set(all.filter(({ supply }) => withBorrowed([supply]).some(({ isBare }) => !isBare)));
    const supplies = (sending: Sending): boolean => supplying.has(sending);
    const above = new Map(all.map((sending) => [sending, closure(sending, ({ outer }) => outer)]));
    // Calls that lead to each other are all outermost.
    const isOutermost = (sending: Sending): boolean =>
      ![...above.get(sending)!].some((outer) => supplies(outer) && !above.get(outer)!.has(sending));
    return all.filter((it) => (supplies(it) || (it.sink && !it.sink.isByShape)) && isOutermost(it));
  }

  /** The shortest way to a call that is known by its package, or else by its shape. */
  private chainFrom(origin: Sending): Sending[] {
    const before = new Map<Sending, Sending | undefined>([[origin, undefined]]);
    for (const [sending] of before)
      for (const inner of sending.inner) if (!before.has(inner)) before.set(inner, sending);
    const sinks = [...before.keys()].filter(({ sink }) => sink);
    const chain: Sending[] = [];
    for (let at = sinks.find(({ sink }) => !sink!.isByShape) ?? sinks.at(-1); at; at = before.get(at))
      chain.unshift(at);
    return chain;
  }

  private results(): Traffic {
    const { program } = this;
    const supplies = withBorrowed([...this.sendings.values()].map(({ supply }) => supply));
    const keys = new Map(
      supplies
        .flatMap(({ tools }) => tools)
        .flatMap(({ at, key }) => (key === undefined || key === ANY_KEY ? [] : [[keyOfPlace(at), key] as const]))
        .toReversed(),
    );
    const tools = new Map([...this.declarations].map(([place, tool]) => [place, this.describe(tool, keys.get(place))]));
    const gaps: Gap[] = [];
    const requests = this.origins().map((origin): Traffic["requests"][number] => {
      const chain = this.chainFrom(origin);
      const parts = withBorrowed(chain.map(({ supply }) => supply));
      const spans = chain.map(({ call }) => program.spanOf(call));
      const [loss] = parts.flatMap(({ losses }) => [...losses]);
      if (loss)
        gaps.push({
          path: spans[0]!.path,
          line: spans[0]!.line,
          reason: `some text of this request is not followed: ${loss}`,
        });
      const names = parts.flatMap((supply) => supply.tools).map(({ at }) => tools.get(keyOfPlace(at))!.name);
      return {
        id: `${origin.call.graph.path}#${nameAround(origin.call)}`,
        span: spans.at(-1)!,
        api: chain.at(-1)!.sink!.api,
        chain: spans,
        parts: chain.at(-1)!.sink!.parts,
        resolved: !loss ? "fully" : parts.every((supply) => supply.isBare) ? "not" : "partly",
        tools: [...new Set(names.filter(Boolean))],
        hasOtherTools: names.includes("") || parts.some(({ hasOtherTools }) => hasOtherTools),
        ...this.sourcesOf(parts),
      };
    });
    const all = [this.sourcesOf([...supplies, this.loose]), ...tools.values()];
    const declared = this.sourcesOf([this.templates]).texts.map(({ path, start }) => ({ path, start }));
    return {
      requests,
      tools: [...tools.values()].filter(({ name }) => name !== ""),
      texts: [...all.flatMap(({ texts }) => texts), ...declared],
      reads: [...new Map(all.flatMap(({ reads }) => reads).map((read) => [JSON.stringify(read), read])).values()],
      gaps,
    };
  }
}

function nameAround(call: Place<CallNode>): string {
  for (let owner = beside(call, call.node.owner); isA(owner, "function"); owner = beside(call, owner.node.owner)) {
    const [name] = owner.node.names;
    const type = beside(call, owner.node.of);
    if (name !== undefined) return isA(type, "class") && type.node.name !== name ? `${type.node.name}.${name}` : name;
  }
  return "module";
}

/** Finds the calls that send text to a model and the tools that it is offered, and follows their text to its sources. */
export function trafficOf(codebase: Codebase, settings: readonly RequestSetting[]): Traffic {
  return new Tracer(codebase).trace(settings);
}
