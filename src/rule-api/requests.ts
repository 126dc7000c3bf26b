// What the rules on the contents of a request may import.
export { groupBy } from "../model/groups.js";
export type { Omission } from "../model/omissions.js";
export type { RepeatedText } from "../model/text-facts.js";
export { isOnWayToModel } from "../facts/sending-calls.js";
export { estimateTokens } from "../prose/token-estimate.js";
