import type { Group } from "../model/groups.js";
import type { Finding } from "../model/results.js";
import { foldByCause } from "./grouping.js";
import { visible } from "./visible.js";
import { list, number, place, remarksOn } from "./wording.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };
const MAX_RELATED = 10;
const MAX_FOLDED = 50;

/** Workflow commands, one for each cause. The gravest come first, because GitHub shows only the first few. */
export function renderGithub(findings: readonly Finding[]): string {
  return foldByCause(findings).map(annotation).join("");
}

function annotation([finding, ...others]: Group<Finding>): string {
  const { path, line, endLine, column, endColumn } = finding;
  // GitHub refuses columns on an annotation of several lines.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file: path, line, endLine, ...columns, title: `promptwire ${finding.rule}` })
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`)
    .join(",");
  const related = finding.related.slice(0, MAX_RELATED).map((remark) => `${place(remark)}: ${remark.message}`);
  const folded = `${number(others.length)} more with the same cause (${finding.cause}): ${list(others.map(place), MAX_FOLDED)}`;
  const message = [finding.message, ...related, ...remarksOn(finding), ...(others.length > 0 ? [folded] : [])].join(
    "\n",
  );
  return `::${COMMANDS[finding.severity]} ${properties}::${escapeData(message)}\n`;
}

function escapeData(text: string): string {
  return visible(text.replace(/[%\r\n]/g, encodeURIComponent)).replace(/##(vso)?\[/gi, "##$1\\[");
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}
