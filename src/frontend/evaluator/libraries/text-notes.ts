import type { TemplateEngine } from "../../../knowledge/template-engines.js";
import type { Condition } from "../../../model/condition.js";
import type { Garbling, TemplateFaultKind } from "../../../model/text-facts.js";
import type { TS } from "../../compiler.js";
import type { Frame } from "../state/machine.js";
import type { Value } from "../values/values.js";

/** Characters of a template. The constant is cut to start with them, and so knows where they are written. */
export interface Spot {
  leaf: Value;
  text: string;
  prompt?: string;
}

export interface SlotUse extends Spot {
  name: string;
  isSupplied: boolean;
  /** Its value is escaped as HTML, and may hold characters that this changes. */
  isEscaped?: boolean;
}

/** One call that gives a template data. */
export interface Filling {
  engine?: TemplateEngine;
  call: TS.Node;
  /** The function that writes the data, if that is known. */
  supplier?: TS.Node;
  slots: SlotUse[];
  /** The keys that are written at the call. */
  keys: Map<string, TS.Node>;
  /** The names that the template could read, on any path. Absent if it could read any. */
  names?: Set<string>;
  prompt?: string;
}

interface SlotList {
  slots: SlotUse[];
  when: Condition;
  frame: Frame;
}

export interface GarbledUse {
  node: TS.Node;
  as: Garbling;
  when: Condition;
  because?: TS.Node;
  /** Only a type says so, and the type may have been narrowed by any test. */
  isByType?: boolean;
}

/** What the models of libraries note about text during one evaluation. */
export class TextNotes {
  readonly fillings: Filling[] = [];
  readonly faults: (Spot & { fault: TemplateFaultKind; engine: TemplateEngine; call: TS.Node })[] = [];
  /** The files that an engine is given, and that the evaluator has not read. */
  readonly templateFiles: { path: string; engine: TemplateEngine; call: TS.Node }[] = [];
  readonly garbled: GarbledUse[] = [];
  /** The slots that a filler of the repository has listed in a template, to see whether it has values for them. */
  readonly listedSlots: (SlotList & { kept?: SlotList & { node: TS.Node } })[] = [];
  /** The texts that a `replace` has looked for braces in, as code that escapes them does. */
  readonly searchedForBraces = new Set<Value>();
  /** System text after the last cache breakpoint. */
  readonly uncached = new Set<Value>();
}
