import { defineRule } from "../../src/facts/rule.js";

/** Reports each `TODO word` in any file, so that tests of the engine do not hang on what a real rule finds. */
export const todoRule = defineRule({
  id: "todo",
  severity: "warning",
  summary: "A TODO",
  *check({ snapshot }) {
    for (const path of snapshot.paths) {
      const content = snapshot.read(path);
      for (const [row, text] of "text" in content ? content.text.split("\n").entries() : []) {
        for (const { 0: whole, 1: word, index } of text.matchAll(/TODO (\S+)/g)) {
          const span = {
            path,
            line: row + 1,
            column: index + 1,
            endLine: row + 1,
            endColumn: index + whole.length + 1,
          };
          yield { span, message: `${word} is left to do`, witness: word, identity: [word!] };
        }
      }
    }
  },
});
