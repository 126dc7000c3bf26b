import type { Tool } from "../../model/requests.js";
import type { Dispatch } from "./dispatch.js";
import { isA, keyOfPlace, type Place } from "./graph.js";
import { sourcesOf, type Sources } from "./sources.js";
import { collect, Supply, type Surroundings } from "./supply.js";
import { constantOf, fieldsOfSchema, notesIn, toolsIn, type Part, type ToolDeclaration } from "./tools.js";

export type DescribedTool = Omit<Tool, "prompts"> & Sources;

/** The tools of the modules that have been looked at, by place. */
export class ToolDeclarations {
  readonly all = new Map<string, ToolDeclaration>();
  private readonly searched = new Set<string>();

  constructor(private readonly dispatch: Dispatch) {}

  has(at: Place, offered?: ToolDeclaration): boolean {
    const { all } = this;
    if (!this.searched.has(at.graph.path)) {
      this.searched.add(at.graph.path);
      for (const tool of toolsIn(this.dispatch, at.graph)) if (this.isOwn(tool)) all.set(keyOfPlace(tool.at), tool);
    }
    if (offered && this.isOwn(offered)) all.set(keyOfPlace(at), offered);
    return all.has(keyOfPlace(at));
  }

  /** False for an object that only gives another form to tools which are declared elsewhere. */
  private isOwn({ name, description: [description] }: ToolDeclaration): boolean {
    return name
      ? constantOf(this.dispatch, name) !== undefined || !isA(description, "field")
      : !isA(description, "field");
  }
}

/** `key` is the name under which a request's record of tools holds it. */
export function describeTool(around: Surroundings, tool: ToolDeclaration, key: string | undefined): DescribedTool {
  const { program } = around.dispatch;
  const textOf = (parts: Part[]): Sources => {
    const supply = new Supply();
    for (const [at, keys] of parts) collect(around, "tool", supply, (walk) => walk.ask(at, keys, {}));
    return sourcesOf(around, [supply]);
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
