// Findings and fixes in the protocol's terms. Both sides count columns in UTF-16 code units.
import type { CodeAction, Diagnostic, Range, TextEdit } from "vscode-languageserver";
import type { Fix } from "../model/fix.js";
import type { Finding } from "../model/results.js";
import type { Span } from "../model/span.js";
import { visible } from "../report/visible.js";
import { remarksOn } from "../report/wording.js";

export const QUICK_FIX = "quickfix";
export const FIX_ALL = "source.fixAll.promptwire";
const SEVERITIES = { error: 1, warning: 2, note: 3 } as const;

type UriOf = (path: string) => string;

export function rangeOf({ line, column, endLine, endColumn }: Span): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

export function diagnosticOf(finding: Finding, uriOf: UriOf): Diagnostic {
  return {
    range: rangeOf(finding),
    severity: SEVERITIES[finding.severity],
    source: "promptwire",
    code: finding.rule,
    message: [finding.message, ...remarksOn(finding)].map(visible).join("\n"),
    relatedInformation: finding.related.map((remark) => ({
      location: { uri: uriOf(remark.path), range: rangeOf(remark) },
      message: visible(remark.message),
    })),
  };
}

export function actionOf({ title, edits }: Omit<Fix, "safe">, kind: string, uriOf: UriOf): CodeAction {
  const changes: Record<string, TextEdit[]> = {};
  for (const edit of edits) (changes[uriOf(edit.path)] ??= []).push({ range: rangeOf(edit), newText: edit.text });
  return { title: visible(title), kind, edit: { changes } };
}
