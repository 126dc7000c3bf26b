/** The last names of calls that only make a value, so that a declaration which nothing uses may hold them and be dead. */
export const PURE_CALLS: ReadonlySet<string> = new Set([
  // The language and Node.
  ...["join", "trim", "trimStart", "trimEnd", "replace", "replaceAll", "concat", "slice", "split", "filter", "map"],
  ...["flat", "repeat", "toString", "toLowerCase", "toUpperCase", "freeze", "stringify", "raw", "text", "file"],
  ...["resolve", "dirname", "fileURLToPath", "require", "URL", "Map", "Set"],
  // Libraries for indented text.
  ...["dedent", "outdent", "stripIndent", "stripIndents", "oneLine"],
  // Templates and messages of Handlebars, LangChain and LlamaIndex.
  ...["compile", "fromTemplate", "fromMessages", "PromptTemplate", "ChatPromptTemplate", "FewShotPromptTemplate"],
  ...["SystemMessage", "HumanMessage", "AIMessage", "MessagesPlaceholder", "partial", "partialFormat"],
]);
