import type { Dispatch } from "./dispatch.js";
import { beside, keyOfPlace, placesOf, type FunctionNode, type Graph, type Place } from "./graph.js";
import { roleOf } from "./walk.js";

/** A JSX prompt class that is a request by itself, since a renderer sends whatever it is given. */
export interface WholePrompt {
  name: string;
  api: string;
  render: Place<FunctionNode>;
}

/** The classes that write both sides of a conversation, or write a message and are no part of another prompt. */
export function wholePrompts(dispatch: Dispatch, graphs: readonly Graph[]): WholePrompt[] {
  const withElements = graphs.filter(({ elementsOf }) => elementsOf !== undefined);
  const used = withElements
    .flatMap((graph) => placesOf(graph, "element"))
    .flatMap((element) => dispatch.valuesCalled(beside(element, element.node.of)).classes);
  const parts = new Set(used.map(keyOfPlace));
  return withElements.flatMap((graph) => {
    const objects = placesOf(graph, "object");
    return placesOf(graph, "class").flatMap((type) => {
      const { start, end, name } = type.node;
      const roles = objects.filter(({ node }) => start < node.start && node.end < end).map(roleOf);
      const isWhole = roles.includes("system") && (roles.includes("user") || !parts.has(keyOfPlace(type)));
      const [render] = isWhole ? dispatch.valuesCalled(type, ["render"]).functions : [];
      return render ? [{ name, api: graph.elementsOf!, render }] : [];
    });
  });
}
