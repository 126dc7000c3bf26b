import { markOwnWords } from "../../../prose/word-diff.js";
import { element, type Child } from "./dom.js";
import { textBox } from "./widgets.js";

export function panes(left: Child, right: Child): HTMLElement {
  return element("div", { class: "panes" }, element("div", {}, left), element("div", {}, right));
}

/** Each of two texts, with the words that only it has marked. */
export function markedPair(a: string, b: string): [HTMLElement, HTMLElement] {
  const marked = (text: string, other: string, tag: "del" | "ins"): HTMLElement =>
    textBox(markOwnWords(text, other).map((run) => (run.kind === "added" ? element(tag, {}, run.text) : run.text)));
  return [marked(a, b, "del"), marked(b, a, "ins")];
}
