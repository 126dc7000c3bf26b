// Each seeder finds its places by a plain search of the source, never by asking the analyser what it understood.
// A seed is the new text of one file, and the rules that should then report something new.
import { posix } from "node:path";
import { ts } from "ts-morph";

const TEXT_IMPORT = /^import (\w+) from ["'](\.[^"']+\.(?:txt|md))["'].*$/gm;
const NAMED_IMPORT = /^import \{\s*([A-Z_]*PROMPT)\s*\} from ["'](\.[^"']+?)(?:\.js)?["'].*$/gm;
const NEEDLE = /\.(?:includes|startsWith)\(["']([^"']+)["']\)/g;
const FILLED_SLOT = /\.replace(?:All)?\(\s*["'](\{\{\w+\}\}|\$?\{\w+\})["']/g;

const lineAt = (text, offset) => text.slice(0, offset).split("\n").length;
const splice = (text, start, end, insert) => text.slice(0, start) + insert + text.slice(end);

/** Drops the only import of a prompt, and leaves an empty string in its place. */
export function* droppedImports(sources) {
  for (const [path, text] of sources) {
    for (const pattern of [TEXT_IMPORT, NAMED_IMPORT]) {
      for (const { 0: line, 1: name, 2: specifier, index } of text.matchAll(pattern)) {
        const word = pattern === TEXT_IMPORT ? `/${posix.basename(specifier)}` : name;
        const elsewhere = sources.flatMap(([other, code]) => (other === path ? [] : code.split(word).slice(1)));
        // A constant is also named where it is declared.
        if (elsewhere.length !== (pattern === TEXT_IMPORT ? 0 : 1)) continue;
        const edited = splice(text, index, index + line.length, `const ${name} = "";`);
        yield { path, line: lineAt(text, index), text: edited, rules: ["unreferenced-prompt"] };
      }
    }
  }
}

/** Renames a slot in a statement or file that speaks of prompts, but not in the template that it fills. */
export function* renamedSlots(sources) {
  for (const [path, text] of sources) {
    for (const { 0: call, 1: slot, index } of text.matchAll(FILLED_SLOT)) {
      // Pages, addresses and command lines have slots too.
      const statement = text
        .slice(0, index)
        .split(/\n(?!\s*[.)"'`])/)
        .at(-1);
      if (!/prompt/i.test(path + statement)) continue;
      const edited = splice(text, index, index + call.length, call.replace(slot, slot.replace("}", "_OLD}")));
      yield { path, line: lineAt(text, index), text: edited, rules: ["dead-replacement", "unfilled-placeholder"] };
    }
  }
}

function isReturningArm(node) {
  if (!ts.isIfStatement(node) || node.elseStatement || /&&|!/.test(node.expression.getText())) return false;
  const { thenStatement: body } = node;
  return ts.isReturnStatement(ts.isBlock(body) ? (body.statements.at(-1) ?? body) : body);
}

/** Swaps a specific arm with a later, more general one, in a function that is named for prompts or lies among them. */
export function* swappedArms(sources) {
  const needlesOf = (arm) => Array.from(arm.expression.getText().matchAll(NEEDLE), ([, needle]) => needle);
  for (const [path, text] of sources) {
    if (!/prompt|template/i.test(text) || !/model/i.test(text) || text.search(NEEDLE) < 0) continue;
    const pending = [ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)];
    for (const node of pending) {
      ts.forEachChild(node, (child) => void pending.push(child));
      if (!ts.isBlock(node) || !/prompt|template/i.test(node.parent.name?.getText() + node.getText())) continue;
      const arms = node.statements.filter(isReturningArm);
      for (const [at, specific] of arms.entries()) {
        const covers = (arm) => needlesOf(arm).some((wide) => needlesOf(specific).some((it) => it.includes(wide)));
        const general = arms.slice(at + 1).find(covers);
        if (!general) continue;
        const moved = splice(text, general.getStart(), general.end, specific.getText());
        const edited = splice(moved, specific.getStart(), specific.end, general.getText());
        yield { path, line: lineAt(text, specific.getStart()), text: edited, rules: ["shadowed-route"] };
      }
    }
  }
}
