import type { Tool } from "./requests.js";
import type { Span } from "./span.js";

export interface DeclaredTool extends Tool {
  /** The files that its parameters are written in. */
  schemaPaths?: string[];
  /** The name of an earlier tool in the same list of tools, if it is the same. */
  twin?: Span;
}
