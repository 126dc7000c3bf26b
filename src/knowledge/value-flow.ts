// What the language and common libraries do with the values that they are given, as far as text can pass through them.

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** Methods that give their receiver, or a part of it. */
export const KEEPING_METHODS = words(
  "filter slice flat sort toSorted reverse toReversed trim trimStart trimEnd toString normalize substring split " +
    "padEnd padStart repeat catch finally bind join text json with toLowerCase toUpperCase",
);
/** Methods that give one item of their receiver. */
export const PICKING_METHODS = words("find findLast at pop shift");
/** Methods that call a function with each item, or with the value that was waited for. */
export const VISITING_METHODS = words("map flatMap forEach filter find findLast some every then");
/** Methods that put their arguments into their receiver. */
export const ADDING_METHODS = words("push unshift add splice");
/** Methods of a template or a service that give its text with, or in place of, their arguments. */
export const FILLING_METHODS = words("format formatMessages formatPrompt partial partialFormat render of");

/** Packages whose functions give a template's text with the values that they are given. */
export const TEMPLATE_PACKAGES =
  "handlebars mustache nunjucks liquidjs eta ejs @langchain/core/prompts @llamaindex/core/prompts".split(" ");
/** Packages and globals whose functions give what they are given, rearranged, and run the functions among it. */
export const TRANSPARENT_PACKAGES = (
  "effect @effect/ lodash lodash-es es-toolkit remeda ramda deepmerge defu immer react dedent ts-dedent outdent endent " +
  "common-tags strip-indent yaml js-yaml smol-toml jsonc-parser json5 gray-matter"
)
  .split(" ")
  .concat(TEMPLATE_PACKAGES);
export const TRANSPARENT_GLOBALS = words("JSON Object Array Promise String Map Set structuredClone");
/** Functions of other packages that do the same. */
export const TRANSPARENT_FUNCTIONS = words(
  "tool dynamicTool createTool PromptTemplate convertToModelMessages pruneMessages",
);
/** Those that give a function back, in place of running it. */
export const WRAPPING_FUNCTIONS = words("fn fnUntraced useCallback memoize once debounce throttle");
/** Those that call a function with each item of their first argument. */
export const MAPPING_FUNCTIONS = words("forEach map flatMap from mapValues");

/** Their options that are a function whose result they give: `ScopedCache.make({ lookup })`. */
export const RUN_OPTIONS = words("lookup try");

/** Effect's ways to give a service its implementation: `Layer.effect(Service, implementation)`. */
export const SERVICE_PROVIDERS = words("Layer.effect Layer.succeed Layer.scoped Layer.sync");

/** Calls that keep or show what they are given, and send it to no model. */
export const REPORTING_METHODS = words("log debug info warn error trace emit stringify parse assign resolve succeed");
