import type { Atlas } from "../../../model/atlas.js";
import type { Segment } from "../../../model/results.js";
import { largestBuilders } from "../../grouping.js";
import { nestByClauses, type Nested } from "../../nesting.js";
import { outline } from "../../outline.js";
import { count, number, place } from "../../wording.js";
import { element, type Child } from "./dom.js";
import { promptLink } from "./prompts.js";
import { badge, code, disclosure, idLabel, markedText, muted, searchableList, textBox } from "./widgets.js";

const MAX_OPEN = 3;
const MAX_OUTLINE_LINES = 12;

export function buildersView({ map }: Atlas): Child {
  return searchableList({
    noun: "builder",
    items: largestBuilders(map.builders),
    searchText: ({ id, segments }) => [id, ...segments.flatMap(({ text, condition }) => [text, condition])].join(" "),
    draw: ({ id, path, segments }) => {
      const shown = segments.filter((segment) => segment.text.trim() !== "");
      const conditional = shown.filter((segment) => segment.condition !== "always").length;
      return disclosure(
        [idLabel(id), muted(count(shown.length, "segment"), conditional > 0 && `, ${number(conditional)} conditional`)],
        () => nestByClauses(shown).map((node) => nodeView(node, path)),
        map.builders.length <= MAX_OPEN,
      );
    },
  });
}

function nodeView(node: Nested<Segment>, home: string): HTMLElement {
  if ("segment" in node) return segmentView(node.segment, home);
  return element(
    "div",
    { class: "branch" },
    element("div", { class: "condition" }, `${node.keyword} `, code(node.condition)),
    node.children.map((child) => nodeView(child, home)),
  );
}

function segmentView(segment: Segment, home: string): HTMLElement {
  const { text, path, line, prompt, destination, repeats } = segment;
  const lines = outline(text);
  const shown = lines.slice(0, MAX_OUTLINE_LINES).map((kept) => (kept.more ? `${kept.text} …` : kept.text));
  const preview = element("span", { class: "text" }, markedText(shown.join("\n")));
  const whole = lines.every((kept) => !kept.more) && lines.length <= MAX_OUTLINE_LINES;
  return element(
    "div",
    { class: "segment" },
    whole ? preview : disclosure(preview, () => textBox(markedText(text))),
    element(
      "span",
      { class: "origin" },
      repeats && badge("note", "repeats"),
      destination !== undefined && muted(`into ${destination}`),
      prompt !== undefined && !prompt.startsWith(`${home}#`) && promptLink(prompt, prompt.split("/").at(-1) ?? prompt),
      path !== prompt &&
        element(
          "span",
          { class: "line", title: place(segment) },
          `${path === home ? "line " : `${path.split("/").at(-1)}:`}${line}`,
        ),
    ),
  );
}
