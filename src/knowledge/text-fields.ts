/** The roles of a message that is the system prompt. */
export const SYSTEM_ROLES = ["system", "developer"];

/** The names of a field that holds the system prompt: whole, or as a part, with or without an underscore. */
export const SYSTEM_FIELDS = ["system", "instructions"];
export const SYSTEM_NAME_PARTS = ["prompt", "message", "instruction"].flatMap((it) => [`system${it}`, `system_${it}`]);

/** Where text that is handed over becomes the system prompt. */
export const SYSTEM_DESTINATIONS = ["system", "SystemMessage()", "setSystemPrompt()"];

/** The fields that hold text for a model: whole names, and endings. */
export const TEXT_FIELDS = ["text", "content", "system", "prompt", "instruction", "instructions"];
export const TEXT_FIELD_ENDINGS = ["Prompt", "Instructions"];

/**
 * The fields that end a cached prefix.
 * https://docs.anthropic.com/en/docs/build-with-claude/prompt-caching, https://docs.aws.amazon.com/bedrock/latest/userguide/prompt-caching.html
 */
export const CACHE_BREAKPOINTS = ["cache_control", "cacheControl", "cachePoint"];

/** The fields of a tool that answer its call. */
export const TOOL_HANDLERS = ["execute", "handler", "func"];

/** The fields of a request whose text goes to the model as it is. */
export const SENT_FIELDS = ["system", "prompt", "content", "instructions", "systemPrompt", "system_prompt"];
