import { groupBy, type Group } from "../../model/groups.js";
import type { ExplainModel, ModelRoute, Place } from "../../model/results.js";
import { visible } from "../visible.js";
import { count, list, oneLine, place } from "../wording.js";
import { clip, firstFew, firstLines, hanging, indent, palette, table, type TextOptions } from "./layout.js";

const MAX_FAILED = 20;
const MAX_CONDITION_LINES = 3;
const MAX_ALTERNATIVES = 4;
const MAX_PROMPTS = 6;

export function modelBlocks({ model, known, routes, gaps = [] }: ExplainModel, options: TextOptions): string[][] {
  const { bold, dim } = palette(options);
  const title = bold(visible(model)) + (known ? "" : dim("  not in the model list; routed as written"));
  const undecided = gaps.flatMap((gap) => hanging("gap: ", `${place(gap)} ${gap.reason}`, options.width));
  const ending = undecided.length > 0 ? [undecided] : [];
  if (routes.length === 0) {
    return [[title], ["No router chooses a prompt by model id. `promptwire map` lists what was found."], ...ending];
  }
  return [
    [title],
    ...groupBy(routes, (route) => route.router).map((ofRouter) => routerBlock(ofRouter, options)),
    ...ending,
  ];
}

function routerBlock(routes: Group<ModelRoute>, options: TextOptions): string[] {
  const { bold, dim, green, yellow } = palette(options);
  const [{ router }] = routes;
  const home = router.slice(0, router.lastIndexOf("#"));
  const where = (at: Place): string => (at.path === home ? `line ${at.line}` : place(at));
  const fit = (text: string): string => (options.verbose ? text : clip(oneLine(text), options.width - 26));
  // Alternatives share steps, which need saying only once.
  const said = new Set<string>();
  const isNew = (step: string[]): boolean => said.size < said.add(step.join()).size;
  const doubt = `not certain: ${routes.length > 1 ? `one of ${count(routes.length, "route")}` : "it depends on more than the id"}`;
  const bypasses = routes
    .flatMap((route) => route.bypasses)
    .map((at) => `${place(at)} skips this router when ${at.condition}`);
  return [
    bold(visible(router)) + (routes.every(({ certain }) => certain) ? "" : `  ${yellow(doubt)}`),
    ...indent(firstFew(routes, MAX_ALTERNATIVES, options, (shown) => shown.flatMap(routeLines))),
    ...indent([...new Set(bypasses)].flatMap((bypass) => hanging("bypass: ", bypass, options.width - 2))),
  ];

  function routeLines(route: ModelRoute): string[] {
    const tools = (route.tools ?? []).map((name) => `the tool ${name}`);
    const prompts = list([...route.prompts, ...tools], options.verbose ? Infinity : MAX_PROMPTS) || "no prompt";
    const failed = route.failed.map((test) => ["failed", where(test), fit(test.test)]).filter(isNew);
    const stages = route.stages
      .map((stage) => ["stage", where(stage), `${fit(stage.test)} → ${stage.name}`])
      .filter(isNew);
    const steps = table([...failed, ...stages, ["chosen", where(route), fit(route.test)]]);
    return [
      `${route.certain ? "gets" : "may get"} ${green.bold(visible(prompts))}`,
      ...indent([
        ...(route.condition === undefined
          ? []
          : firstLines(hanging("if ", route.condition, options.width - 4), MAX_CONDITION_LINES, options)),
        ...firstFew(steps.slice(0, failed.length), MAX_FAILED, options, (shown) => shown.map((row) => dim(row))),
        ...steps.slice(failed.length),
        ...nearMiss(route).map((line) => yellow(line)),
      ]),
    ];
  }

  function nearMiss({ nearMiss: miss }: ModelRoute): string[] {
    if (!miss) return [];
    const gives = miss.prompts.length > 0 ? `, which gives ${list(miss.prompts, MAX_PROMPTS)}` : "";
    const by = miss.by === "case" ? "letter case" : "punctuation";
    return hanging(
      "near miss: ",
      `only ${by} keeps it from "${miss.needle}" at ${where(miss)}${gives}`,
      options.width - 4,
    );
  }
}
