import type { Flow } from "./flow.js";
import type { Inventory } from "./inventory.js";
import type { UnpackagedPrompt } from "./packaging.js";

/** Everything known about one snapshot, as plain data. */
export interface Model extends Inventory, Flow {
  unpackaged: UnpackagedPrompt[];
}
