import type { Finding } from "../model/results.js";
import { packageVersion } from "../package-root.js";
import type { DescribedRule } from "../report/sarif.js";
import { withPage } from "./rule-pages.js";

interface Analysed {
  root: string;
  rules: readonly DescribedRule[];
}

/** Findings in a format that a CI service reads. */
export async function ciReport(
  format: "sarif" | "github" | "gitlab",
  findings: readonly Finding[],
  { root, rules }: Analysed,
): Promise<string> {
  const placed = await fromGitTopLevel(findings, root);
  switch (format) {
    case "sarif":
      return (await import("../report/sarif.js")).renderSarif(placed, rules.map(withPage), packageVersion);
    case "github":
      return (await import("../report/github.js")).renderGithub(placed);
    case "gitlab":
      return (await import("../report/gitlab.js")).renderGitlab(placed);
  }
}

/** The services look paths up from the git top level, which lies above a `--root` that names a sub-folder. */
async function fromGitTopLevel(findings: readonly Finding[], root: string): Promise<Finding[]> {
  const { pathFromTopLevel } = await import("../engine/for-cli.js");
  const prefix = pathFromTopLevel(root);
  const moved = <Item extends { path: string }>(item: Item): Item => ({ ...item, path: prefix + item.path });
  return findings.map((finding) => ({
    ...moved(finding),
    related: finding.related.map(moved),
    fixes: finding.fixes?.map((fix) => ({ ...fix, edits: fix.edits.map(moved) })),
  }));
}
