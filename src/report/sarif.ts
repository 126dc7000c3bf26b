import type { Log, Message, PhysicalLocation, ReportingDescriptor, Result } from "sarif";
import { groupBy } from "../model/groups.js";
import type { Finding } from "../model/results.js";
import type { Severity } from "../model/settings.js";
import type { Span } from "../model/span.js";
import { gravestFirst } from "./grouping.js";
import { renderJson } from "./json.js";
import { visible } from "./visible.js";
import { count, remarksOn } from "./wording.js";

export interface DescribedRule {
  id: string;
  severity: Severity;
  summary: string;
  /** The rule's page, in Markdown. */
  page?: string;
}

// GitHub refuses a log that passes any of these.
const MAX_RESULTS = 25_000;
const MAX_RELATED = 999;
const MAX_DESCRIPTION = 1024;

export function renderSarif(findings: readonly Finding[], rules: readonly DescribedRule[], version: string): string {
  const undescribed = findings.map(({ rule, severity }) => ({ id: rule, severity, summary: rule }));
  const distinctRules = groupBy([...rules, ...undescribed], (rule) => rule.id).map(([first]) => first);
  const ruleIds = distinctRules.map((rule) => rule.id);
  const kept = findings.length > MAX_RESULTS ? gravestFirst(findings).slice(0, MAX_RESULTS) : findings;
  const cut = `The log leaves out ${count(findings.length - kept.length, "finding")}, the least severe.`;
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "promptwire", version, semanticVersion: version, rules: distinctRules.map(describe) } },
        columnKind: "utf16CodeUnits",
        invocations: [
          {
            executionSuccessful: true,
            toolExecutionNotifications: kept === findings ? undefined : [{ level: "warning", message: { text: cut } }],
          },
        ],
        results: kept.map((finding) => result(finding, ruleIds.indexOf(finding.rule))),
      },
    ],
  };
  return renderJson(log);
}

function describe({ id, severity, summary, page }: DescribedRule): ReportingDescriptor {
  const explanation = page
    ?.replace(/^# .*/, "")
    .split(/^## Reported$/m)[0]
    ?.trim();
  const description = explanation?.split("\n\n")[0]?.replaceAll("\n", " ") ?? summary;
  return {
    id,
    shortDescription: { text: summary.slice(0, MAX_DESCRIPTION) },
    fullDescription: { text: description.slice(0, MAX_DESCRIPTION) },
    help: { text: explanation ?? summary, markdown: explanation },
    defaultConfiguration: { level: severity },
  };
}

function result(finding: Finding, ruleIndex: number): Result {
  const related = groupBy(finding.related, ({ path, line, column, endLine, endColumn }) =>
    [path, line, column, endLine, endColumn].join(":"),
  );
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: finding.severity,
    message: message([finding.message, ...remarksOn(finding)]),
    locations: [{ physicalLocation: physicalLocation(finding) }],
    relatedLocations: related.slice(0, MAX_RELATED).map((remarks, index) => ({
      id: index + 1,
      physicalLocation: physicalLocation(remarks[0]),
      message: message([...new Set(remarks.map((remark) => remark.message))]),
    })),
    partialFingerprints: { "promptwire/v1": finding.fingerprint },
    properties: finding.witness === undefined ? undefined : { witness: finding.witness },
  };
}

/** In a message, `{0}` is a placeholder and `[text](1)` a link. */
function message(lines: readonly string[]): Message {
  const text = lines.map(visible).join("\n").replace(/[{}]/g, "$&$&");
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

function physicalLocation({ path, line, column, endLine, endColumn }: Span): PhysicalLocation {
  // The round trip through UTF-8 replaces a lone surrogate, on which encodeURIComponent throws.
  const uri = Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");
  return {
    artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}
