// What providers accept as a tool's name.
// https://platform.openai.com/docs/api-reference/chat/create
// https://docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html
// https://ai.google.dev/api/caching#FunctionDeclaration

export interface NameLimit {
  provider: string;
  /** The packages that reach this provider and no other. */
  packages: string[];
  /** What it allows besides letters and digits. */
  marks: string;
  longest: number;
  /** A name must start with a letter or an underscore. */
  startsWithLetter?: boolean;
}

export const NAME_LIMITS: readonly NameLimit[] = [
  { provider: "OpenAI", packages: ["openai", "@openai/agents"], marks: "_-", longest: 64 },
  { provider: "Anthropic", packages: ["@anthropic-ai/sdk"], marks: "_-", longest: 128 },
  { provider: "Bedrock", packages: ["@aws-sdk/client-bedrock-runtime"], marks: "_-", longest: 64 },
  {
    provider: "Google",
    packages: ["@google/genai", "@google/generative-ai"],
    marks: "_-.:",
    longest: 128,
    startsWithLetter: true,
  },
];
