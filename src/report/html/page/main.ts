import { mapSummary, number } from "../../wording.js";
import { atlas, map } from "./atlas.js";
import { buildersSection } from "./builders.js";
import { copiesSection } from "./copies.js";
import { element, fill } from "./dom.js";
import { findingsSection, gapsSection } from "./findings.js";
import { link } from "./links.js";
import { modelSection } from "./model.js";
import { promptsSection } from "./prompts.js";
import { requestsSection, toolsSection } from "./requests.js";
import { routersSection } from "./routers.js";
import type { Section } from "./section.js";
import { currentState, onEdit, onNavigation } from "./state.js";
import { muted } from "./widgets.js";

const sections = [
  modelSection,
  requestsSection,
  routersSection,
  buildersSection,
  promptsSection,
  toolsSection,
  copiesSection,
  findingsSection,
  gapsSection,
];
const hasAnswers = atlas.drafts.length > 0 || map.routers.some(({ modelInputs }) => modelInputs.length > 0);

const nav = element("nav", { "aria-label": "Sections" });
const main = element("main", { tabindex: "-1" });
const title = element("h1", { title: mapSummary(map) }, muted("Prompt map of "), atlas.name);
document.body.prepend(element("header", {}, title, nav), main);

function currentSection(): Section {
  const { view, model } = currentState();
  return sections.find((each) => each.view === view) ?? (hasAnswers || model ? modelSection : promptsSection);
}

function drawTabs(): void {
  const tabs = sections.map((section) => {
    const tab = link(
      { view: section.view },
      section.title,
      section.size !== undefined && [" ", muted(number(section.size))],
    );
    if (section === currentSection()) tab.setAttribute("aria-current", "page");
    return tab;
  });
  fill(nav, tabs);
}

onEdit(drawTabs);
onNavigation((isNew) => {
  drawTabs();
  main.dataset.view = currentSection().view;
  fill(main, currentSection().draw(currentState()));
  main.focus({ preventScroll: true });
  if (!isNew) return;
  // After the browser's own scrolling for the new address.
  requestAnimationFrame(() => {
    scrollTo(0, 0);
    main.querySelector(".target")?.scrollIntoView({ block: "nearest" });
  });
});
