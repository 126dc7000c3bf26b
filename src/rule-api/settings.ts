export { matchesId } from "../model/id-pattern.js";
export { groupBy } from "../model/groups.js";
