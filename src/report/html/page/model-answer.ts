import { groupBy, type Group } from "../../../model/groups.js";
import type { ModelRoute } from "../../../model/results.js";
import { place } from "../../wording.js";
import { explain } from "./atlas.js";
import { element, type Child } from "./dom.js";
import { linksTo, linkTo } from "./links.js";
import { badge, bullets, code, conditionCode, line, muted, when } from "./widgets.js";

/** Which prompt an id gets from each router, with all that `explain` warns of. */
export function answerView(id: string): HTMLElement {
  const { known, routes } = explain(id);
  return element(
    "div",
    { class: "answer" },
    line(
      element("b", {}, id),
      !known && [badge("warning", "unknown id"), muted("not in the model list; routed as written")],
    ),
    routes.length === 0 && muted("No router chooses a prompt by model id."),
    groupBy(routes, ({ router }) => router).map(routerAnswer),
  );
}

function routerAnswer(routes: Group<ModelRoute>): Child {
  const [{ router, bypasses }] = routes;
  return bullets([
    ...routes.map(routeLine),
    ...groupBy(routes, ({ nearMiss }) => nearMiss?.needle).flatMap(([route]) => nearMissLines(route)),
    ...bypasses.map((bypass) => [
      badge("warning", "bypass"),
      " ",
      code(place(bypass)),
      " skips ",
      linkTo("routers", router),
      " ",
      when(bypass.condition),
    ]),
  ]);
}

function routeLine({ router, line: at, prompts, certain, condition, stages }: ModelRoute): Child {
  return [
    certain ? "gets " : "may get ",
    prompts.length > 0 ? linksTo("prompts", prompts) : "no prompt",
    " from ",
    linkTo("routers", router, undefined, at),
    ` at line ${at}`,
    stages.map((stage) => [", as ", code(stage.name), " by ", linkTo("routers", stage.router, undefined, stage.line)]),
    condition !== undefined && [", if ", conditionCode(condition)],
  ];
}

function nearMissLines({ nearMiss }: ModelRoute): Child[] {
  if (!nearMiss) return [];
  const { by, needle, line: at, prompts } = nearMiss;
  const words = ` only ${by === "case" ? "letter case" : by} keeps it from "${needle}" at line ${at}, which gives `;
  return [[badge("warning", "near miss"), words, linksTo("prompts", prompts)]];
}
