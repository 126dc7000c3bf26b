import { groupBy, type Group } from "../../../model/groups.js";
import type { ModelRoute } from "../../../model/results.js";
import { place } from "../../wording.js";
import { explain } from "./atlas.js";
import { element, type Child } from "./dom.js";
import { functionLink, linksTo, linkTo } from "./links.js";
import { gapsView } from "./sent-request.js";
import { badge, bullets, code, conditionCode, line, muted, when } from "./widgets.js";

/** Which prompt an id gets from each router, with all that `explain` warns of. */
export function answerView(id: string): HTMLElement {
  const { known, routes, gaps = [] } = explain(id);
  return element(
    "div",
    { class: "answer" },
    line(
      element("b", {}, id),
      !known && [badge("warning", "unknown id"), muted("not in the model list; routed as written")],
    ),
    routes.length === 0 && muted("Nothing was found that this id chooses."),
    groupBy(routes, ({ router }) => router).map(routerAnswer),
    gapsView(gaps),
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

function routeLine(route: ModelRoute): Child {
  const { router, path, line: at, prompts, tools = [], certain, condition, stages } = route;
  return [
    certain ? "gets " : "may get ",
    linksTo("prompts", prompts),
    tools.length > 0 && [
      prompts.length > 0 && " and ",
      tools.length > 1 ? "the tools " : "the tool ",
      linksTo("tools", tools),
    ],
    prompts.length + tools.length === 0 && "no prompt",
    " from ",
    functionLink(router, at),
    router.startsWith(`${path}#`) ? ` at line ${at}` : [" at ", code(place(route))],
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
