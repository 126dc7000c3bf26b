import type { Facts } from "../../facts/facts.js";
import type { Span } from "../../model/span.js";
import type { IdleSuppression } from "../../model/suppression.js";
import { nearestNames } from "../../prose/nearest.js";
import { matcherOf } from "../../snapshot/path-patterns.js";

interface Entry extends Pick<IdleSuppression, "span" | "rule" | "reason" | "pattern"> {
  covers(place: Span): boolean;
  coversGap: boolean;
  used?: boolean;
}

function configured({ model, settings, snapshot }: Facts): Entry[] {
  const path = settings.source ?? "promptwire.config.json";
  const content = settings.suppress.length > 0 && snapshot.has(path) ? snapshot.read(path) : undefined;
  const lines = content && "text" in content ? content.text.split("\n") : [];
  return settings.suppress.map(({ rule, path: pattern, reason, line, column }) => {
    const matches = matcherOf([pattern]);
    const endColumn = Math.max(column, lines[line - 1]?.length ?? 0) + 1;
    const span = { path, line, column, endLine: line, endColumn };
    const coversGap = model.gaps.some((gap) => matches(gap.path));
    return { span, rule, reason, pattern, coversGap, covers: (place) => matches(place.path) };
  });
}

function commented({ model }: Facts): Entry[] {
  const commentLines = new Set(model.suppressions.map(({ span }) => `${span.line}:${span.path}`));
  return model.suppressions.map(({ span, rule, reason }) => {
    // Comments stacked on one another all cover the line below the stack.
    let last = span.endLine + 1;
    while (commentLines.has(`${last}:${span.path}`)) last += 1;
    const covers = ({ path, line }: Span): boolean => path === span.path && line > span.endLine && line <= last;
    return { span, rule, reason, covers, coversGap: model.gaps.some(({ path }) => path === span.path) };
  });
}

/** The suppressions of one tree, and which of them have hidden something. */
export class Suppressions {
  readonly #entries: Entry[];

  constructor(facts: Facts) {
    this.#entries = [...configured(facts), ...commented(facts)];
  }

  hide(rule: string, place: Span): boolean {
    const hiding = this.#entries.filter(
      (entry) => entry.rule === rule && entry.reason.trim() !== "" && entry.covers(place),
    );
    for (const entry of hiding) entry.used = true;
    return hiding.length > 0;
  }

  /** Those that are malformed, and those of the rules that ran which have hidden nothing so far. */
  idle(ran: readonly string[], known: readonly string[]): IdleSuppression[] {
    return this.#entries.flatMap(({ span, rule, reason, pattern, coversGap, used }): IdleSuppression[] => {
      const idle = { span, rule, reason, pattern, coversGap };
      if (!known.includes(rule)) {
        // A command that takes plugins has already refused it; to another, it may be a custom rule.
        if (pattern !== undefined) return [];
        return [{ ...idle, fault: "unknown-rule", nearestRule: nearestNames(rule, [...known], 1)[0] }];
      }
      if (reason.trim() === "") return [{ ...idle, fault: "no-reason" }];
      return !used && ran.includes(rule) ? [{ ...idle, fault: "unused" }] : [];
    });
  }
}
