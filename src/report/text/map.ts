import { groupBy } from "../../model/groups.js";
import type { MapPrompt, MapRequest, MapRoute, MapRouter, MapTool, PromptMap } from "../../model/results.js";
import type { Gap } from "../../model/span.js";
import { largestBuilders, mostTellingRouters } from "../grouping.js";
import { promptNamesIn } from "../short-names.js";
import { visible } from "../visible.js";
import { count, EFFECTS, list, mapSummary, number, oneLine, place } from "../wording.js";
import { assemble, firstFew, indent, palette, section, table, wrap, type TextOptions } from "./layout.js";

/** Together these keep a large repository to about two screens. */
const LIMITS = {
  routerLines: 30,
  requests: 6,
  tools: 24,
  routes: 14,
  conditionLines: 2,
  routers: 5,
  prompts: 20,
  folders: 6,
  dead: 6,
  hosts: 6,
  builders: 6,
  gaps: 5,
};

export function mapText(map: PromptMap, options: TextOptions): string {
  const blocks = (shown: TextOptions): string[][] => [
    ...routerBlocks(map.routers, shown),
    section("Requests", requestLines(map.requests, shown), shown),
    section("Tools", toolLines(map.tools, shown), shown),
    ...promptBlocks(map.prompts, shown),
    section("Builders", builderLines(map.builders, shown), shown),
    section("Gaps", gapLines(map.gaps, shown), shown),
  ];
  const body = blocks(options);
  const shortened = !options.verbose && blocks({ ...options, verbose: true }).flat().length > body.flat().length;
  const hint = "This is an overview. `promptwire map <path>` lists a part in full, and --verbose all of it.";
  return assemble([...body, [mapSummary(map), ...(shortened ? [palette(options).dim(hint)] : [])]]);
}

function routerBlocks(routers: readonly MapRouter[], options: TextOptions): string[][] {
  const ranked = mostTellingRouters(routers);
  const blocks: string[][] = [];
  let room = options.verbose ? Infinity : LIMITS.routerLines;
  for (const router of ranked) {
    const block = routerBlock(router, options);
    room -= block.length + 1;
    if (room < 0 && blocks.length > 0) break;
    blocks.push(block);
  }
  const others = firstFew(ranked.slice(blocks.length), LIMITS.routers, options, (shown) =>
    table(
      shown.map(({ id, routes }) => [count(routes.length, "route"), id]),
      [{ alignRight: true }],
    ),
  );
  return [...blocks, section("Other routers", others, options)];
}

function routerBlock(router: MapRouter, options: TextOptions): string[] {
  const { id, path, line, modelInputs, routes } = router;
  const { bold, dim, red, green } = palette(options);
  const name = promptNamesIn(router);
  const gives = (route: MapRoute): string =>
    list(route.prompts.map(name), options.verbose ? Infinity : 2) ||
    (route.name === undefined ? "no prompt" : `"${route.name}"`);
  const models = (route: MapRoute): string =>
    route.dead ? "dead" : modelInputs.length > 0 ? number(route.models) : "";
  const conditionWidth = Math.floor(options.width * 0.55);
  const rows = firstFew(routes, LIMITS.routes, options, (shown) => {
    const [head = "", ...body] = table(
      [
        ["line", modelInputs.length > 0 ? "models" : "", "condition", "gives"],
        ...shown.flatMap((route) => {
          const [first = "", ...rest] = conditionLines(route.condition, conditionWidth, options);
          const at = route.path === path ? `${route.line}` : `${route.path.split("/").at(-1)}:${route.line}`;
          return [[at, models(route), first, gives(route)], ...rest.map((more) => ["", "", `  ${more}`])];
        }),
      ],
      [
        { alignRight: true, paint: dim },
        { alignRight: true, paint: (cell) => (cell === "dead" ? red(cell) : cell) },
        {},
        { paint: (cell) => (cell === "gives" ? cell : green(cell)) },
      ],
    );
    return [dim(head), ...body];
  });
  const input = modelInputs.length > 0 ? `, model id in ${list(modelInputs)}` : "";
  return [bold(`Router ${visible(id)}`) + dim(visible(`  line ${line}${input}`)), ...indent(rows)];
}

/** The end of a long condition is what sets its route apart; the start is the way there. */
function conditionLines(condition: string, width: number, options: TextOptions): string[] {
  const lines = wrap(oneLine(condition), width - 2);
  if (options.verbose || lines.length <= LIMITS.conditionLines) return lines;
  return lines.slice(-LIMITS.conditionLines).map((line, index) => (index === 0 ? `… ${line}` : line));
}

function requestLines(requests: readonly MapRequest[], options: TextOptions): string[] {
  const states = { fully: "resolved", partly: "partly resolved", not: "not resolved" };
  const largestFirst = requests.toSorted((a, b) => b.prompts.length - a.prompts.length);
  return firstFew(largestFirst, LIMITS.requests, options, (shown) =>
    table(
      shown.map((request) => [
        count(request.prompts.length, "prompt"),
        request.tools.length > 0 ? count(request.tools.length, "tool") : "",
        states[request.resolved],
        request.id,
        options.verbose ? `${request.api} at ${place(request)}` : "",
      ]),
      [{ alignRight: true }, { alignRight: true }, {}, {}, { paint: palette(options).dim }],
    ),
  );
}

function toolLines(tools: readonly MapTool[], options: TextOptions): string[] {
  if (options.verbose) {
    return table(tools.map((tool) => [tool.name, place(tool), tool.parameters?.join(", ") ?? ""]));
  }
  const names = [...new Set(tools.map(({ name }) => name))];
  return names.length === 0 ? [] : wrap(list(names, LIMITS.tools), options.width - 2);
}

function promptBlocks(prompts: readonly MapPrompt[], options: TextOptions): string[][] {
  const having = (status: MapPrompt["status"]): MapPrompt[] => prompts.filter((prompt) => prompt.status === status);
  const live = having("live");
  const whole = options.verbose || live.length <= LIMITS.prompts;
  return [
    whole
      ? section("Live prompts", promptRows(live), options)
      : section("Live prompts, by folder", folderRows(live, options), options),
    section("Dead prompts", firstFew(having("dead"), LIMITS.dead, options, promptRows), options),
    section("Convention files", conventionRows(having("convention"), options), options),
  ];
}

function promptRows(prompts: readonly MapPrompt[]): string[] {
  return table(
    prompts.map(({ id, words, evidence, roles }) => [
      count(words, "word"),
      roles.length > 0 ? `sent as ${roles.join(", ")}` : evidence,
      id,
    ]),
    [{ alignRight: true }],
  );
}

function totalWords(prompts: readonly MapPrompt[]): number {
  return prompts.reduce((sum, prompt) => sum + prompt.words, 0);
}

function folderRows(prompts: readonly MapPrompt[], options: TextOptions): string[] {
  const folderOf = ({ path }: MapPrompt): string => path.slice(0, path.lastIndexOf("/") + 1) || "./";
  const folders = groupBy(prompts, folderOf).sort((a, b) => totalWords(b) - totalWords(a));
  return firstFew(folders, LIMITS.folders, options, (shown) =>
    table(
      shown.map((held) => [count(held.length, "prompt"), count(totalWords(held), "word"), folderOf(held[0])]),
      [{ alignRight: true }, { alignRight: true }],
    ),
  );
}

function conventionRows(prompts: readonly MapPrompt[], options: TextOptions): string[] {
  const role = ({ convention }: MapPrompt): string[] =>
    convention ? [convention.host, EFFECTS[convention.effect]] : ["", ""];
  if (options.verbose || prompts.length <= LIMITS.hosts) {
    return table(
      prompts.map((prompt) => [count(prompt.words, "word"), ...role(prompt), prompt.id]),
      [{ alignRight: true }],
    );
  }
  const effects = Object.keys(EFFECTS);
  const rank = ({ convention }: MapPrompt): number => effects.indexOf(convention?.effect ?? "on-demand");
  const groups = groupBy(prompts, (prompt) => role(prompt).join()).sort(([a], [b]) => rank(a) - rank(b));
  return firstFew(groups, LIMITS.hosts, options, (shown) =>
    table(
      shown.map((group) => [
        ...role(group[0]),
        list(
          group.map(({ id }) => id),
          1,
        ),
      ]),
    ),
  );
}

function builderLines(builders: PromptMap["builders"], options: TextOptions): string[] {
  return firstFew(largestBuilders(builders), LIMITS.builders, options, (shown) =>
    table(
      shown.map(({ id, segments }) => {
        const conditional = segments.filter((segment) => segment.condition !== "always").length;
        return [count(segments.length, "segment"), conditional > 0 ? `${number(conditional)} conditional` : "", id];
      }),
      [{ alignRight: true }, { alignRight: true }],
    ),
  );
}

function gapLines(gaps: readonly Gap[], options: TextOptions): string[] {
  const groups = options.verbose ? groupBy(gaps, (gap) => gap) : groupBy(gaps, (gap) => gap.reason);
  return firstFew(groups, LIMITS.gaps, options, (shown) =>
    shown.map((alike) => visible(`${list(alike.map(place), 1)}: ${alike[0].reason}`)),
  );
}
