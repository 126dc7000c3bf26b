/** The names that projects give to their helpers. They steer what is looked at and shown, and prove nothing. */

/** Objects and methods that write for people. Text passed to them is not listed as output. */
export const REPORTERS = "console log debugLog verboseLog outputChannel debug warn error info trace assert".split(" ");
export const LOGGER_ENDINGS = ["logger", "logService"];
export const LOG_LEVELS = ["log", "trace", "debug", "info", "warn", "error"];
export const MEASURING_VERBS = ["count", "estimate", "measure"];

/** Wrappers that most likely give a function which does what their argument does. */
export const WRAPPER_VERBS = ["memo", "wrap"];
export const WRAPPER_ENDINGS = ["once", "lazy", "cache", "cached", "useCallback", "trace", "traced"];

/** Endings of template tags that change only layout. */
export const LAYOUT_TAGS = "dent indent indents raw trim oneline md markdown prompt text xml".split(" ");

/** A module is worth opening for a helper that is handed a prompt and starts with one of these. */
export const TEXT_VERBS = "render fill format apply interpolate substitute expand inject with".split(" ");
/** It is also worth opening for a helper that ends in one of these. */
export const SECTION_ENDINGS = "Section Prompt Instructions Guidelines Guidance Block Lines Header Footer".split(" ");
