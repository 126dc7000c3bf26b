import type {
  ArtifactLocation,
  Fix as SarifFix,
  Log,
  Message,
  PhysicalLocation,
  Region,
  ReportingDescriptor,
  Result,
} from "sarif";
import type { Fix } from "../model/fix.js";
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

/** A link to another file of the package, which leads nowhere from a code-scanning page. */
const RELATIVE_LINK = /\[([^\]]+)\]\((?!https?:)[^)\s]*(?:\.md|\/|#)[^)\s]*\)/g;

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
    ?.replace(RELATIVE_LINK, "$1")
    .trim();
  const opening = explanation?.split("\n\n")[0]?.replaceAll("\n", " ") ?? summary;
  return {
    id,
    shortDescription: { text: description(summary) },
    fullDescription: { text: description(opening) },
    help: { text: withBracesEscaped(explanation ?? summary), markdown: explanation && withBracesEscaped(explanation) },
    defaultConfiguration: { level: severity },
  };
}

/** It is cut between escapes, never inside one. */
function description(text: string): string {
  const escaped = withBracesEscaped(text);
  return escaped.length > MAX_DESCRIPTION ? escaped.slice(0, MAX_DESCRIPTION).replace(/[{}]+$/, "") : escaped;
}

/** In every text of a log, `{0}` is a placeholder. */
function withBracesEscaped(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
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
    fixes: finding.fixes?.map(fix),
    partialFingerprints: { "promptwire/v1": finding.fingerprint },
    properties: finding.witness === undefined ? undefined : { witness: finding.witness },
  };
}

function fix({ title, safe, edits }: Fix): SarifFix {
  return {
    description: message([title]),
    artifactChanges: groupBy(edits, ({ path }) => path).map((ofFile) => ({
      artifactLocation: artifactLocation(ofFile[0]),
      replacements: ofFile.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    })),
    properties: { safe },
  };
}

/** In a message, `[text](1)` is a link. */
function message(lines: readonly string[]): Message {
  const text = withBracesEscaped(lines.map(visible).join("\n"));
  return { text: text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text };
}

function physicalLocation(span: Span): PhysicalLocation {
  return { artifactLocation: artifactLocation(span), region: region(span) };
}

function artifactLocation({ path }: Span): ArtifactLocation {
  // The round trip through UTF-8 replaces a lone surrogate, on which encodeURIComponent throws.
  const uri = Buffer.from(path).toString().split("/").map(encodeURIComponent).join("/");
  return { uri, uriBaseId: "%SRCROOT%" };
}

function region({ line, column, endLine, endColumn }: Span): Region {
  return { startLine: line, startColumn: column, endLine, endColumn };
}
