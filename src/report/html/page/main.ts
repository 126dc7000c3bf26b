import type { Atlas } from "../../../model/atlas.js";
import { mapSummary, number } from "../../wording.js";
import { buildersView } from "./builders.js";
import { copiesView } from "./copies.js";
import { element } from "./dom.js";
import { findingsView, gapsView } from "./findings.js";
import { promptsView } from "./prompts.js";
import { routersView } from "./routers.js";
import { muted } from "./widgets.js";

const atlas = JSON.parse(document.getElementById("atlas")?.textContent ?? "") as Atlas;
const { map } = atlas;

const sections = [
  { title: "Routers", size: map.routers.length, view: routersView },
  { title: "Builders", size: map.builders.length, view: buildersView },
  { title: "Prompts", size: map.prompts.length, view: promptsView },
  { title: "Copies", size: atlas.copies.length, view: copiesView },
  { title: "Findings", size: atlas.findings.length, view: findingsView },
  { title: "Gaps", size: map.gaps.length, view: gapsView },
];

document.body.prepend(
  element(
    "header",
    {},
    element("h1", { title: mapSummary(map) }, muted("Prompt map of "), atlas.name),
    element(
      "nav",
      { "aria-label": "Sections" },
      sections.map(({ title, size }) =>
        element("a", { href: `#${title.toLowerCase()}` }, title, " ", muted(number(size))),
      ),
    ),
  ),
  element(
    "main",
    {},
    sections.map(({ title, view }) =>
      element("section", { id: title.toLowerCase() }, element("h2", {}, title), view(atlas)),
    ),
  ),
);
