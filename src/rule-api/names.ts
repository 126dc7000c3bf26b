export { indexBy } from "../model/groups.js";
export { nameFinder } from "../prose/nearest.js";
