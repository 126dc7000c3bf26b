// The fields that the providers' APIs and the wrappers around them have in common. Shapes survive wrappers and `fetch`.

export const CHAT_ROLES = new Map<string, "system" | "user" | "assistant">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["model", "assistant"],
  ["ai", "assistant"],
]);

export const SYSTEM_FIELDS = [
  "system",
  "systemPrompt",
  "system_prompt",
  "systemInstruction",
  "system_instruction",
  "systemMessage",
];
export const MESSAGE_FIELDS = ["messages", "contents"];
export const USER_FIELDS = ["prompt", "user", "userPrompt", "userMessage"];
export const MODEL_FIELDS = ["model", "modelId", "modelID"];
export const TOOL_FIELDS = ["tools", "functions"];

/** Where a message, a block or a template holds its text. */
export const CONTENT_FIELDS = ["content", "text", "parts", "template"];

/** Fields for people, which a search through all the fields of an object passes over. */
export const LABEL_FIELDS = "label title displayName placeholder tooltip error".split(" ");

/** A field with one of these in its name is worth following to the callers, even as a value inside a sentence. */
export const TEXT_NAMES =
  "prompt system instruction rule guid description section template persona prefix suffix".split(" ");

/** Where a tool holds its input schema. `args` and `schema` have other uses, so they count only in a call of a tool's maker. */
export const SCHEMA_FIELDS = ["inputSchema", "input_schema", "parameters", "parametersJsonSchema"];
export const LOOSE_SCHEMA_FIELDS = ["schema", "args", "input"];
/** Where the providers' APIs nest a tool in the list of tools. */
export const TOOL_WRAPPERS = ["function", "toolSpec", "functionDeclarations", "tool", "tools"];
export const NAME_FIELDS = ["name", "id"];
export const HANDLER_FIELDS = ["execute", "handler", "func", "run", "call", "invoke"];

/** Calls of schema libraries that take the fields of an object first: zod, TypeBox, Effect, Valibot. */
export const OBJECT_SCHEMAS = ["object", "strictObject", "Object", "Struct"];
/** Calls that give the schema which they are given or called on, with the same fields. */
export const SAME_SCHEMA =
  "jsonSchema zodSchema zodToJsonSchema toJSONSchema describe annotate annotations meta strict strip refine superRefine optional partial required".split(
    " ",
  );
export const SCHEMA_NOTES = ["describe", "annotate", "annotations", "meta"];

/** Calls that post a `body`, and where it stands. */
export const HTTP_BODIES: Record<string, string[]> = {
  fetch: ["1.body"],
  requestUrl: ["0.body"],
  request: ["0.body", "1.body"],
  post: ["1", "1.json", "1.body"],
};

/** What code calls a value that is a model. It makes a method of that value worth a look. */
export const MODEL_RECEIVERS = ["llm", "model", "chain", "ai"];
/** The methods by which the repository's own classes of models tend to be asked. */
export const ASKING_METHODS = "invoke stream chat complete generate streamChat streamComplete".split(" ");
