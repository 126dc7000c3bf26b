import type { CopyView } from "../../../model/atlas.js";
import { shortPaths } from "../../short-names.js";
import { count, list, oneLine, place } from "../../wording.js";
import { atlas } from "./atlas.js";
import { element, fill, type Child } from "./dom.js";
import { linkTo } from "./links.js";
import { markedPair, panes } from "./panes.js";
import { listSection } from "./section.js";
import { currentState, remember, type State } from "./state.js";
import { badge, choice, line, muted } from "./widgets.js";

export const copiesSection = listSection({
  view: "copies",
  title: "Copies",
  noun: "group",
  items: atlas.copies,
  keyOf: copyKey,
  name: ({ title }) => title,
  summary: (group) => {
    const prompts = [...new Set(group.copies.map((copy) => copy.prompt))];
    return [
      firstDiffering(group) < 0 ? badge("note", "identical") : badge("warning", "differ"),
      muted(`${count(group.copies.length, "copy", "copies")} in ${list(prompts.map(shortPaths(prompts)), 3)}`),
    ];
  },
  details: sideBySide,
  searchText: ({ title, copies }) => [title, ...copies.map((copy) => copy.prompt)].join(" "),
});

export function copyKey({ copies }: CopyView): string {
  return place(copies[0]!);
}

function firstDiffering({ copies }: CopyView): number {
  const texts = copies.map((copy) => oneLine(copy.text));
  return texts.findIndex((text) => text !== texts[0]);
}

/** Two panes, each of which can show any of the copies. */
function sideBySide(group: CopyView, initial: State): Child {
  const { copies } = group;
  const short = shortPaths(copies.map((copy) => copy.path));
  const options = copies.map((copy, index) => [`${index}`, place({ ...copy, path: short(copy.path) })] as const);
  const usual = { left: 0, right: Math.max(1, firstDiffering(group)) };
  const indexIn = (state: State, side: "left" | "right"): number =>
    copies[Number(state[side])] ? Number(state[side]) : usual[side];
  const [leftText, rightText, remark] = [element("div"), element("div"), element("p", { class: "muted" })];

  const show = (state: State): void => {
    const [left, right] = [copies[indexIn(state, "left")]!, copies[indexIn(state, "right")]!];
    const boxes = markedPair(left.text, right.text);
    fill(leftText, boxes[0], linkTo("prompts", left.prompt, undefined, left.line));
    fill(rightText, boxes[1], linkTo("prompts", right.prompt, undefined, right.line));
    const isReordered = oneLine(left.text) !== oneLine(right.text) && boxes.every((box) => box.childElementCount === 0);
    fill(remark, isReordered && "They have the same words, in another order.");
  };
  const chooser = (side: "left" | "right", label: string): HTMLElement =>
    line(
      choice(label, options, `${indexIn(initial, side)}`, (value) => {
        remember(side, value);
        show(currentState());
      }),
    );
  show(initial);
  return [panes([chooser("left", "This copy"), leftText], [chooser("right", "That copy"), rightText]), remark];
}
