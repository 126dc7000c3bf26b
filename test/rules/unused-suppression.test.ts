import rule from "../../rules/unused-suppression/rule.js";
import { testRule } from "../support/rules.js";
import { todoRule } from "../support/todo-rule.js";

const alongside = [todoRule];
const main = (...lines: string[]) => ({ files: { "src/main.ts": lines.join("\n") }, alongside });
const configured = (path: string, files: Record<string, string>, marker = "") => ({
  files: {
    "promptwire.config.json": `{ "suppress": [\n{ "rule": "todo", "path": "${path}", "reason": "later" }${marker}\n] }`,
    ...files,
  },
  alongside,
});
const HERE = " <<< unused-suppression";

testRule(rule, {
  silent: {
    "a comment that hides a finding": main("// promptwire-ignore todo: later", "run(); // TODO this"),
    "stacked comments, of which the upper hides a finding": main(
      "// promptwire-ignore todo: later",
      "// promptwire-ignore duplicate-section: intended",
      "run(); // TODO this",
    ),
    "a comment whose rule did not run": main("// promptwire-ignore duplicate-section: intended", "run();"),
    "a rule that speaks only of changes": {
      ...main("// promptwire-ignore todo: later", "run();"),
      alongside: [{ ...todoRule, needsBase: true }],
    },
    "an unused comment that is itself suppressed": main(
      "// promptwire-ignore unused-suppression: needed on another branch",
      "// promptwire-ignore todo: later",
      "run();",
    ),
    "the words in a string": main('export const help = "// promptwire-ignore todo: later";'),
    "a comment in an ignored file": {
      ...main("// promptwire-ignore todo: later", "run();"),
      settings: { ignore: ["src"] },
    },
    "an entry that hides a finding": configured("notes.md", { "notes.md": "TODO this" }),
    "a glob that hides a finding": configured("**/*.md", { ".config/notes.md": "TODO this" }),
    "a path with brackets": configured("app/[id]/(a).md", { "app/[id]/(a).md": "TODO this" }),
    "an entry for an ignored file": { ...configured("a.md", { "a.md": "TODO this" }), settings: { ignore: ["a.md"] } },
  },
  reports: {
    "a bare comment": { ...main(`// promptwire-ignore${HERE}`, "run();"), message: /names no rule/ },
    "a reason without a rule": { ...main(`/* promptwire-ignore: later */${HERE}`, "run();"), message: /names no rule/ },
    "a reason without a colon": {
      ...main(`// promptwire-ignore todo until later${HERE}`, "run(); // TODO this"),
      message: /gives no reason/,
    },
    "a comment above nothing": { ...main(`// promptwire-ignore todo: later${HERE}`, "run();"), message: /next line/ },
    "a comment two lines above": main(`// promptwire-ignore todo: later${HERE}`, "", "run(); // TODO this"),
    "a comment with no reason": {
      ...main(`// promptwire-ignore todo${HERE}`, "run(); // TODO a"),
      message: /no reason/,
    },
    "an unknown rule": { ...main(`// promptwire-ignore tood: later${HERE}`, "run();"), message: /no rule "tood"/ },
    "a needless suppression of this rule": main(`// promptwire-ignore unused-suppression: why not${HERE}`, "run();"),
    "an entry for another file": { ...configured("a.md", { "b.md": "TODO this" }, HERE), message: /in a\.md/ },
  },
});
