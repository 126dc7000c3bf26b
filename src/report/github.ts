import type { Finding } from "../model/results.js";
import { gravestFirst } from "./grouping.js";
import { visible } from "./visible.js";
import { place, remarksOn } from "./wording.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };
const MAX_RELATED = 10;

/** Workflow commands, one a line. The gravest come first, because GitHub shows only the first few. */
export function renderGithub(findings: readonly Finding[]): string {
  return gravestFirst(findings).map(annotation).join("");
}

function annotation(finding: Finding): string {
  const { path, line, endLine, column, endColumn } = finding;
  // GitHub refuses columns on an annotation of several lines.
  const columns = line === endLine ? { col: column, endColumn } : {};
  const properties = Object.entries({ file: path, line, endLine, ...columns, title: `promptwire ${finding.rule}` })
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`)
    .join(",");
  const related = finding.related.slice(0, MAX_RELATED).map((remark) => `${place(remark)}: ${remark.message}`);
  const message = [finding.message, ...related, ...remarksOn(finding)].join("\n");
  return `::${COMMANDS[finding.severity]} ${properties}::${escapeData(message)}\n`;
}

function escapeData(text: string): string {
  return visible(text.replace(/[%\r\n]/g, encodeURIComponent)).replace(/##(vso)?\[/gi, "##$1\\[");
}

function escapeProperty(text: string): string {
  return escapeData(text).replace(/[:,]/g, encodeURIComponent);
}
