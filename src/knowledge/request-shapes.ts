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
