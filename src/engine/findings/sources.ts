import type { FailOn } from "../../model/settings.js";
import { redact } from "../../prose/secrets.js";
import type { RuleSummary } from "../rules/rule-set.js";
import type { Session, Tree } from "../session/session.js";

/** A result, with what a report needs besides. */
export interface WithSources<Result> {
  result: Result;
  root: string;
  /** The configuration's. */
  failOn?: FailOn;
  /** The rules that ran. */
  rules: RuleSummary[];
  /** A line of the analysed tree, which need not be the one on disk, with credentials masked. */
  lineOf: (path: string, line: number) => string | undefined;
}

export function withSources<Result>(
  session: Session,
  { snapshot, settings }: Tree,
  result: Result,
): WithSources<Result> {
  const files = new Map<string, string[]>();
  const lineOf = (path: string, line: number): string | undefined => {
    if (!files.has(path)) {
      const content = snapshot.read(path);
      // The file is masked as a whole, because a key may span lines.
      files.set(path, "text" in content ? redact(content.text).split("\n") : []);
    }
    return files.get(path)![line - 1];
  };
  const ran = session.rules.chosen(settings);
  return {
    result,
    root: session.scope.root,
    failOn: settings.failOn,
    rules: session.rules.summaries.filter(({ id }) => ran.includes(id)),
    lineOf,
  };
}
