import type { Settings } from "../../model/settings.js";
import type { Rule } from "../../facts/rule.js";

/** A small repository. A line that ends in ` <<< rule-id` expects a finding there; the marker is not analysed. */
export interface RuleCase {
  /** Text by path. A `package.json` whose main is `src/main.ts` is supplied unless given. */
  files: Record<string, string>;
  /** The base tree is `files` with these laid over it. `null` leaves a file out of it. */
  before?: Record<string, string | null>;
  /** Laid over the case's `promptwire.config.json`, or over the defaults. */
  settings?: Partial<Settings>;
  /** Rules that run too, and whose findings are not looked at. */
  alongside?: readonly Rule[];
  /** The message of at least one finding must match. */
  message?: RegExp;
  /** At least one finding must have this witness. */
  witness?: string;
}

export interface RuleCases {
  /** Cases that must give no finding. */
  silent: Record<string, RuleCase>;
  /** Cases that must give exactly the marked findings. */
  reports: Record<string, RuleCase>;
}

/** One test for any runner. `run` rejects with an AssertionError when the rule does not do as the case says. */
export interface RuleTest {
  name: string;
  run: () => Promise<void>;
}

/** Turns the cases of a rule into tests. */
export function ruleTests(rule: Rule, cases: RuleCases): RuleTest[] {
  return (["silent", "reports"] as const).flatMap((kind) => {
    const named = Object.entries(cases[kind] ?? {});
    if (named.length === 0) throw new TypeError(`The tests of ${rule.id} need at least one case under "${kind}".`);
    return named.map(([name, ruleCase]) => ({
      name: `${kind}: ${name}`,
      run: async () => (await import("./rule-case.js")).assertCase(rule, ruleCase, kind),
    }));
  });
}
