import type { Finding } from "../model/results.js";
import { renderJson } from "./json.js";
import { visible } from "./visible.js";

const SEVERITIES = { error: "critical", warning: "major", note: "info" };

/** A Code Quality report. */
export function renderGitlab(findings: readonly Finding[]): string {
  const seen = new Map<string, number>();
  return renderJson(
    findings.map((finding) => {
      // GitLab shows one issue for each fingerprint.
      const earlier = seen.get(finding.fingerprint) ?? 0;
      seen.set(finding.fingerprint, earlier + 1);
      return {
        type: "issue",
        check_name: finding.rule,
        description: visible(finding.message),
        content: finding.help === undefined ? undefined : { body: visible(finding.help) },
        severity: SEVERITIES[finding.severity],
        fingerprint: earlier === 0 ? finding.fingerprint : `${finding.fingerprint}-${earlier}`,
        location: { path: finding.path, lines: { begin: finding.line, end: finding.endLine } },
      };
    }),
  );
}
