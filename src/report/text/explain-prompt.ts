import type { ExplainPrompt } from "../../model/results.js";
import { visible } from "../visible.js";
import { count, EFFECTS, list, number, place } from "../wording.js";
import { firstFew, hanging, indent, palette, section, table, type TextOptions } from "./layout.js";

const MAX_ROWS = 15;

export function promptBlocks(prompt: ExplainPrompt, options: TextOptions): string[][] {
  const { bold, dim } = palette(options);
  const listed = <Item>(title: string, items: Item[], draw: (shown: readonly Item[]) => string[]): string[] =>
    section(title, firstFew(items, MAX_ROWS, options, draw), options);
  const when = (condition: string): string[] =>
    indent(["always", "otherwise"].includes(condition) ? [condition] : hanging("if ", condition, options.width - 4));
  return [
    [
      bold(visible(prompt.id)) + (prompt.id === prompt.path ? "" : dim(`  line ${prompt.line}`)),
      status(prompt, options),
    ],
    listed(prompt.status === "dead" ? "Named by" : "Loaded by", prompt.loaders, (shown) =>
      table(shown.map((loader) => [place(loader), loader.message])),
    ),
    listed("Chosen by", prompt.routes, (shown) =>
      shown.flatMap((route) => [
        visible(route.router) + dim(`  ${visible(lineIn(route.router, route))}`),
        ...when(route.condition),
        ...indent(route.models === 0 ? [] : hanging("for ", models(route), options.width - 4)),
      ]),
    ),
    listed("Emitted by", prompt.builders, (shown) =>
      shown.flatMap((use) => [
        visible(use.builder) + dim(`  ${visible(lineIn(use.builder, use))}`),
        ...when(use.condition),
      ]),
    ),
    listed("Copies", prompt.copies, (shown) =>
      table(shown.map((copy) => [place(copy), copy.identical ? "identical" : "differs", copy.title])),
    ),
  ];
}

function lineIn(functionId: string, at: { path: string; line: number }): string {
  return functionId.startsWith(`${at.path}#`) ? `line ${at.line}` : place(at);
}

function status({ status, reason, convention }: ExplainPrompt, options: TextOptions): string {
  const { red, green } = palette(options);
  if (status === "dead") return red("dead") + (reason === undefined ? "" : `: ${visible(reason)}`);
  if (convention) return `${green("convention file")} of ${visible(convention.host)}: ${EFFECTS[convention.effect]}`;
  return green(status);
}

function models({ models, examples }: ExplainPrompt["routes"][number]): string {
  const others = models > examples.length && examples.length > 0 ? [`${number(models - examples.length)} more`] : [];
  return count(models, "known model") + (examples.length > 0 ? `: ${list([...examples, ...others])}` : "");
}
