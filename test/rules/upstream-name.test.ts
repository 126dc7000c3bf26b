import rule from "../../rules/upstream-name/rule.js";
import { loaded } from "../support/made-up.js";
import { prose, testRule } from "../support/rules.js";

const HERE = " <<< upstream-name";
const saying = (line: string, ...upstreamNames: string[]) => ({
  files: loaded({ "a.txt": `${prose("fork")}\n${line}` }),
  settings: { upstreamNames },
});

testRule(rule, {
  silent: {
    "no names configured": saying("You are Tinker."),
    "a blank name": saying("You are Tinker.", " "),
    "inside longer words": saying("Pipe the API output.", "pi"),
    "a dot in the name is a dot": saying("See tinkerXdev.", "tinker.dev"),
    "a dead prompt": {
      files: { ...loaded({ "a.txt": prose("fork") }), "src/prompts/old.txt": prose("Tinker") },
      settings: { upstreamNames: ["tinker"] },
    },
    "notes for contributors": {
      files: { ...loaded({ "a.txt": prose("fork") }), "AGENTS.md": "This is a fork of Tinker." },
      settings: { upstreamNames: ["tinker"] },
    },
    "a variable and a comment": {
      files: {
        "src/main.ts": `// from tinker\nexport const systemPrompt = (tinker: string) => \`${prose("fork")} Work in \${tinker}.\`;`,
      },
      settings: { upstreamNames: ["tinker"] },
    },
  },
  reports: {
    "once, at the first mention": {
      ...saying(`You are TINKER.${HERE}\nAsk tinker or Oldbot.`, "oldbot", "tinker"),
      message: /upstream name "TINKER"/,
    },
    "in a link": saying(`Report bugs at https://tinker.dev/bugs.${HERE}`, "tinker"),
    "between Chinese characters": saying(`你是Tinker助手。${HERE}`, "tinker"),
    "in a constant": {
      files: {
        "src/main.ts": `const SYSTEM_PROMPT = \`${prose("fork")}\nYou are Tinker.${HERE}\n\`;\nexport const system = () => SYSTEM_PROMPT;`,
      },
      settings: { upstreamNames: ["tinker"] },
    },
    "with the number of models": {
      files: {
        ...loaded({ "a.txt": prose("Tinker") + HERE, "b.txt": prose("fork") }),
        "src/main.ts": `import a from "./prompts/a.txt";\nimport b from "./prompts/b.txt";\nexport const pick = (modelId: string) => (modelId.includes("gemini") ? a : b);`,
      },
      settings: { upstreamNames: ["tinker"], modelIds: ["gemini-2.5-pro", "gemini-2.5-flash", "gpt-5"] },
      message: /to 2 known models/,
    },
  },
});
