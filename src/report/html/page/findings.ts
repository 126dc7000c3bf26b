import type { Atlas } from "../../../model/atlas.js";
import type { Finding } from "../../../model/results.js";
import { gravestFirst } from "../../grouping.js";
import { place, remarksOn } from "../../wording.js";
import { element, type Child } from "./dom.js";
import { badge, code, disclosure, idLabel, muted, searchableList } from "./widgets.js";

export function findingsView({ findings }: Atlas): Child {
  return searchableList({
    noun: "finding",
    items: gravestFirst(findings),
    searchText: (finding) => `${finding.severity} ${finding.rule} ${place(finding)} ${finding.message}`,
    draw: findingCard,
  });
}

export function findingCard(finding: Finding): HTMLElement {
  return disclosure(
    [
      badge(finding.severity),
      element("span", {}, finding.message),
      muted(code(`${place(finding).split("/").at(-1)} ${finding.rule}`)),
    ],
    () =>
      element(
        "ul",
        {},
        element("li", {}, idLabel(place(finding)), " ", finding.label),
        finding.related.map((remark) => element("li", {}, idLabel(place(remark)), " ", remark.message)),
        remarksOn(finding).map((remark) => element("li", {}, remark)),
      ),
  );
}

export function gapsView({ map }: Atlas): Child {
  return searchableList({
    noun: "gap",
    items: map.gaps,
    searchText: (gap) => `${place(gap)} ${gap.reason}`,
    draw: (gap) => element("div", { class: "gap", tabindex: "-1" }, idLabel(place(gap)), " ", gap.reason),
  });
}
