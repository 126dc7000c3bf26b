import type { Atom, Condition } from "../../../model/condition.js";
import type { TS } from "../../compiler.js";
import type { CallSite } from "../core/calls.js";
import type { Class, Fields, Runtime, Value } from "../values/values.js";
import type { Machine } from "./machine.js";
import type { Scope } from "./scope.js";

/**
 * Steers an evaluation down one likely run, in place of all runs at once. Code that is not followed then changes
 * nothing. Where a method gives undefined, the general rules apply.
 */
export interface Guide {
  /** When a test of a run-time value holds. */
  decide(m: Machine, atom: Atom): Condition;
  /** When a run-time list that is spread is worth keeping as an item. */
  keeps(m: Machine, list: Runtime): Condition;
  /** The value that an input was given. */
  given(m: Machine, input: Runtime): Value | undefined;
  /** The value that a variable gets. */
  bound(m: Machine, name: TS.Identifier, value: Value): Value;
  /** The value of a variable around the running code. */
  outer(m: Machine, scope: Scope, declaration: TS.Node): Value | undefined;
  /** A field that the class of an object from outside does not settle. */
  field(m: Machine, instance: Fields, name: string): Value | undefined;
  /** The static fields of a class, which last for the whole run. */
  staticsOf(owner: Class): Map<string, Value>;
  /** Whether a call with these arguments is worth following into any module. */
  caresFor(m: Machine, args: readonly Value[]): boolean;
  /** Whether a module is worth opening for any call. */
  opens(path: string, name: string): boolean;
  expression(m: Machine, scope: Scope, node: TS.Expression, usual: () => Value): Value;
  /** Called before an `if` is run. */
  branch(m: Machine, scope: Scope, node: TS.IfStatement): void;
  call(m: Machine, callee: Value, site: CallSite, usual: () => Value): Value;
  method(m: Machine, receiver: Value, name: string, site: CallSite, usual: () => Value): Value;
  /** The content of a JSON module. */
  data(m: Machine, path: string): Value | undefined;
}
