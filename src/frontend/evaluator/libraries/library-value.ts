import type { CallSite } from "../core/calls.js";
import type { Machine } from "../state/machine.js";
import type { Value } from "../values/values.js";

/** What is known of a value that a library made. Giving undefined leaves the call to the general rules. */
export interface LibraryValue {
  call?(m: Machine, site: CallSite): Value | undefined;
  method?(m: Machine, name: string, site: CallSite): Value | undefined;
}
