import type { Condition } from "../../../model/condition.js";
import type { Value } from "../values/values.js";
import type { Machine } from "./machine.js";

/** The points at which code that is not followed may have changed shared state, and what that code can reach. */
export class Doubts {
  private readonly changes: { version: number; when: Condition; name?: string }[] = [];

  constructor(
    private readonly firstVersion: number,
    /** The objects, lists and closures that such code has been given. */
    readonly escaped = new Set<Value>(),
  ) {}

  /** Notes that here any field or shared variable may change, or any with that name. */
  noteChange(m: Machine, name?: string): void {
    this.changes.push({ version: m.next(), when: m.reached, name });
  }

  /** Two reads have the same version only if no run passes a change between them. */
  versionOf(m: Machine, name?: string): number {
    const { reached } = m;
    m.step(this.changes.length >> 4);
    const last = this.changes.findLast(
      (change) => (name === undefined || (change.name ?? name) === name) && !m.logic.excludes(change.when, reached),
    );
    return last?.version ?? this.firstVersion;
  }
}
