import rule from "../../rules/stranded-prompt/rule.js";
import { type Case, testRule } from "../support/rules.js";
import { arms, knowing } from "../support/samples.js";

const KNOWN = knowing("gpt-5", "gpt-5-codex", "gpt-6-codex", "claude-4", "llama-3");
const CODEX = 'if (modelId.includes("codex")) return A;';
const GPT = 'if (modelId.includes("gpt")) return B;';
const MARK = " <<< stranded-prompt";

function change(before: string, after: string, rest = ""): Case {
  const source = (body: string) => `${arms(body).files["src/main.ts"]}\n${rest}`;
  return { ...KNOWN, files: { "src/main.ts": source(after) }, before: { "src/main.ts": source(before) } };
}

testRule(rule, {
  silent: {
    "no base": arms(`${GPT}\n${CODEX}`, KNOWN),
    "stranded before too": change(`${GPT}\n${CODEX}`, `${GPT}\n\n${CODEX}`),
    "a new arm for a model that is not out yet": change(GPT, `${GPT}\nif (modelId.includes("comet")) return C;`),
    "one model is left": change(`${CODEX}\n${GPT}`, `if (modelId.includes("gpt-5")) return B;\n${CODEX}`),
    "a model may still get there": change(
      `${CODEX}\n${GPT}`,
      `if (options.plain && modelId.includes("gpt")) return B;\n${CODEX}`,
    ),
    "an arm that is proved shadowed": change(
      `if (modelId.includes("gpt-5")) return A;\n${GPT}`,
      `${GPT}\nif (modelId.includes("gpt-5")) return A;`,
    ),
    "an arm that is deleted": change(`${CODEX}\n${GPT}`, GPT),
    "another arm gives the prompt": change(
      `${CODEX}\n${GPT}`,
      `${GPT}\n${CODEX}\nif (modelId.includes("claude")) return A;`,
    ),
    "the prompt is also sent without the router": change(
      `${CODEX}\n${GPT}`,
      `${GPT}\n${CODEX}`,
      'import { generateText } from "ai";\nexport const review = (model: string) => generateText({ model, system: A });',
    ),
  },
  reports: {
    "arms that change places": {
      ...change(`${CODEX}\n${GPT}`, `${GPT}\n${CODEX}${MARK}`),
      message: /no known model gets A any more; 2 did/,
      witness: "gpt-5-codex",
    },
    "a mistyped needle": change(`${CODEX}\n${GPT}`, `${CODEX.replace("codex", "codecs")}${MARK}\n${GPT}`),
  },
});
