import rule from "../../rules/dropped-prompt/rule.js";
import { prose, testRule } from "../support/rules.js";
import { main } from "../support/samples.js";

const MARK = "<<< dropped-prompt";

const sample = (source: string, message?: RegExp) =>
  main(
    `import { generateText, streamText } from "ai";
    const BASE_PROMPT = "${prose("base")}";
    const turnsFor = (text: string) => [{ role: "system", content: BASE_PROMPT }, { role: "user", content: text }];
    const pairFor = (text: string) => ({ system: BASE_PROMPT, user: text });
    ${source}`,
    {},
    { message },
  );
const asking = (body: string, message?: RegExp) =>
  sample(`export async function ask(llm, model, text, system, messages, mode) {\n${body}\n}`, message);

testRule(rule, {
  silent: {
    "the whole list": asking("const turns = turnsFor(text); return llm.chat(turns);"),
    "the whole list for some models": asking(
      "const turns = turnsFor(text); return llm.chat(mode ? [turns[1]] : turns);",
    ),
    "a first message that goes another way": asking(
      "const turns = turnsFor(text); llm.prime(turns[0]); return llm.chat(turns.slice(1));",
    ),
    "other system text in its place": asking(
      "const turns = turnsFor(text); return generateText({ model, system, messages: turns.slice(1) });",
    ),
    "a list from elsewhere": asking("return llm.chat(messages.slice(1));"),
    "a list that may start with a user's turn": asking(
      'const turns = mode ? turnsFor(text) : [{ role: "user", content: text }];\nconst all = [...turns]; return llm.chat(all.slice(1));',
    ),
    "a side request about a list that is sent too": sample(
      `const titleOf = (llm, turns) => llm.chat([turns[1]]);
      export function ask(llm, text) { const turns = turnsFor(text); titleOf(llm, turns); return llm.chat(turns); }`,
    ),
    "a call that sends nothing": asking("const turns = turnsFor(text); view.show({ messages: turns.slice(1) });"),
    "both fields": asking(
      "const pair = pairFor(text); return generateText({ model, system: pair.system, prompt: pair.user });",
    ),
    "an object that is also used whole": asking(
      "const pair = pairFor(text); llm.prime(pair); return generateText({ model, prompt: pair.user });",
    ),
    "text that is in the messages too": sample(
      `const build = (text) => ({ system: BASE_PROMPT, messages: [{ role: "system", content: BASE_PROMPT }, { role: "user", content: text }] });
      export function ask(model, text) { const built = build(text); return generateText({ model, messages: built.messages }); }`,
    ),
    "a field that another caller reads": sample(
      `export function ask(model, text) { const { system, user } = pairFor(text); return generateText({ model, system, prompt: user }); }
      export function grade(model, text) { const { user } = pairFor(text); return generateText({ model, system: "Grade it.", prompt: user }); }`,
    ),
    "an arm for when there is none": asking(
      "if (!system) return generateText({ model, messages });\nreturn generateText({ model, system, messages });",
    ),
    "an arm that passes it another way": asking(
      "if (mode) { llm.prime(system); return generateText({ model, messages }); }\nreturn generateText({ model, system, messages });",
    ),
    "a constant for one arm": asking(
      "return mode ? generateText({ model, system: BASE_PROMPT, messages }) : generateText({ model, messages });",
    ),
    "arms with other messages": asking(
      "return mode ? generateText({ model, system, messages }) : generateText({ model, messages: turnsFor(text) });",
    ),
    "two requests in a row": asking(
      "await generateText({ model, system, messages });\nawait generateText({ model, messages });",
    ),
  },
  reports: {
    "a later item": asking(
      `const turns = turnsFor(text);\nreturn llm.chat([turns[1]]); ${MARK}`,
      /sends only turns\[1\]/,
    ),
    "a filter by role": asking(
      `const turns = turnsFor(text);\nreturn generateText({ model, messages: turns.filter((it) => it.role !== "system") }); ${MARK}`,
    ),
    "a pattern that skips it": asking(`const [, turn] = turnsFor(text);\nreturn llm.chat([turn]); ${MARK}`),
    "a list that comes through a parameter and an interface": sample(
      `export class Writer implements Source {
        turns(text) { return turnsFor(text); }
      }
      const send = (llm, turns) => llm.chat([turns.at(-1)]); ${MARK}
      export async function ask(llm, source: Source, text) { const turns = await source.turns(text); return send(llm, turns); }`,
    ),
    "half of a pair": asking(
      `const { user } = pairFor(text); ${MARK}\nreturn generateText({ model, prompt: user });`,
      /never gets system/,
    ),
    "an option that a wrapper ignores": sample(
      `const run = (options) => generateText({ model: options.model, prompt: options.prompt }); ${MARK}
      export const ask = (model, prompt, persona) => run({ model, prompt, system: persona });`,
    ),
    "one case of three": asking(
      `switch (mode) {
        case "text": return { body: { messages, system: BASE_PROMPT } };
        case "json": return { body: { messages, system: BASE_PROMPT, format: "json" } };
        case "tool": return { body: { messages, toolChoice: "any" } }; ${MARK}
      }`,
      /BASE_PROMPT in case "tool"/,
    ),
    "an early return without the system message": asking(
      `if (mode) return streamText({ model, messages: [...messages] }); ${MARK}
      return generateText({ model, messages: [{ role: "system", content: system }, ...messages] });`,
    ),
  },
});
