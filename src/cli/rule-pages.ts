import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../package-root.js";
import type { DescribedRule } from "../report/sarif.js";

/** The rule with its page, if the package holds one. */
export function withPage(rule: DescribedRule): DescribedRule {
  const file = join(packageRoot, "rules", rule.id, "README.md");
  return existsSync(file) ? { ...rule, page: readFileSync(file, "utf8").replaceAll("\r\n", "\n") } : rule;
}
