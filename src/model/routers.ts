import type { Condition, ConditionTable } from "./condition.js";
import type { Span } from "./span.js";

/** One test of a router: an `if`, a ternary, a `case` or a table row. */
export interface RouterTest {
  span: Span;
  /** The test as the source spells it. */
  source: string;
  /** When the test is evaluated at all. */
  reached: Condition;
  holds: Condition;
  /** The operands of a top-level `||`; empty for any other test. */
  alternatives: { span: Span; source: string; holds: Condition }[];
  /** The index of the test whose arm holds this one. */
  parent?: number;
  /** The prompts, or the family names in quotes, that the arm would give. */
  gives: string[];
  /** Whether the test looks at a name that an earlier stage chose, not at an input. */
  secondStage: boolean;
  /** It asks for one comparison and for its opposite, so `holds` is as false as that of an arm that is switched off. */
  negatesItself?: boolean;
  /** One of its alternatives is a bare string, as in `id === "a" || "b"`, so it always holds. */
  hasBareString?: boolean;
  /** False for a test that may well be needed for other inputs: one in a shared helper, or a key of a shared table. */
  isOwn: boolean;
  /** It looks dead, but code that is not followed, or a subclass, could make it pass. */
  isUnproved?: boolean;
}

export interface Route {
  /** The test that chooses the route, or the result itself for a default. */
  span: Span;
  /** The index of that test. */
  test?: number;
  when: Condition;
  /** Readable, and relative to the routes before it: "otherwise" for a default. */
  condition: string;
  prompts: string[];
  /** The family or mode name that a first stage gives. */
  name?: string;
}

/** Where an atom is written. */
export interface AtomSite {
  span: Span;
  needleSpan: Span;
}

/** A choice among prompts, or among the names that later choose prompts. */
export interface Router {
  /** `path#name`. */
  id: string;
  span: Span;
  conditions: ConditionTable;
  /** By atom index. */
  sites: (AtomSite | null)[];
  tests: RouterTest[];
  routes: Route[];
  /** What has to hold for it to be asked at all, if it belongs to one of several classes that claim models. */
  proviso?: string;
  /** The words that such a class claims its models by, if a list is its only claim. */
  claims?: string[];
  /** The routers that this one calls to make its choice. */
  stages: string[];
}

/** A test of a model id, anywhere in production code. */
export interface ModelTest {
  span: Span;
  subject: string;
  test: "includes" | "startsWith" | "endsWith";
  needle: string;
  /** Other needles that the same expression tries on the same subject. */
  companions: string[];
  /** The top-level declaration that holds it. */
  within?: string;
  /** The exported function whose parameter is tested: its callers may fold the case. */
  parameterOf?: string;
  /** Why the test may only ever see a few ids: it serves one provider, or it labels ids for people. */
  narrowedTo?: "provider" | "interface";
}
