export { draftsWith, renderedFor } from "../facts/rendered.js";
export { estimateTokens } from "../prose/token-estimate.js";
