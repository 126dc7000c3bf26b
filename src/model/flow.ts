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

/** A run-time value inside a segment that a rule cares about. */
export interface Insertion {
  kind: "clock" | "random" | "environment" | "credential";
  /** It is read once, when its module loads. */
  isReadOnce?: boolean;
  source: string;
  span: Span;
}

export interface BuilderSegment {
  /** The whole known text, with each run-time value as `‹name›`. */
  text: string;
  span: Span;
  /** Readable; "always" when unconditional. */
  condition: string;
  /** The conditions that `condition` is a conjunction of, outermost first. */
  clauses: string[];
  /** The prompt file or constant that the text comes from. */
  prompt?: string;
  /** Where the text goes, if it is not returned: `userMessage.parts`. */
  destination?: string;
  /** Whether the text is emitted once for each item of a run-time list. */
  repeats?: boolean;
}

/** A custom prompt that takes the place of a builder's default text. */
export interface Override {
  span: Span;
  input: string;
  /** The text that cannot appear together with it. */
  dropped: {
    text: string;
    span: Span;
    prompt?: string;
    /** No other dropped text can come before it, so it is what the custom prompt is meant to replace. */
    isDefault: boolean;
  }[];
}

/** A function that emits prompt text. */
export interface Builder {
  id: string;
  /** The prompt that the function itself is, if it has words of its own. */
  prompt?: string;
  span: Span;
  segments: BuilderSegment[];
  insertions: (Insertion & { inSystemPrompt: boolean })[];
  overrides: Override[];
}

/** A call of a router or builder. */
export interface Call {
  callee: string;
  caller: string;
  span: Span;
  /** A test beside the call that takes other text instead. */
  bypass?: { span: Span; condition: string };
  /** Whether the caller may have folded the case of an argument. */
  foldsArgument?: boolean;
  /** Fields of an object literal argument that the callee never reads. */
  unreadFields: { name: string; span: Span }[];
}

/** A `replace` call, as seen in the evaluation of one function. */
export interface Replacement {
  /** The needle argument. */
  span: Span;
  /** The function under evaluation, which may be a caller of the one that holds the call. */
  within: string;
  /** The name of the function that holds the call, if that is not the one under evaluation. */
  helper?: string;
  /** The needle: a string, a regular expression, or a string with `‹name›` for its run-time parts. */
  needle: { kind: "string" | "computed"; text: string } | { kind: "regex"; text: string; flags: string };
  /** The prompts in the text that it is applied to. */
  prompts: string[];
  /** Whether all of that text is known. */
  fullyKnown: boolean;
  /** Whether that text may come from anywhere. */
  open: boolean;
  matched: boolean;
  /** It stops at the first match. */
  firstOnly: boolean;
  /** The replacement argument, if it is a run-time string. A name or a path seldom holds `$`. */
  runtimeString?: { span: Span; source: string; isName: boolean };
  /** Shared by the calls of one `a.replace().replace()` chain. */
  chain: string;
}

/** A placeholder that is still in the text when a function hands it on. */
export interface SurvivingSlot {
  slot: string;
  span: Span;
  prompt: string;
  within: string;
  /** `sent` is handed to a package as a prompt; the others may meet a filler later. */
  fate: "returned" | "stored" | "sent";
  condition: string;
  exit: Span;
  inCode: boolean;
}

/** A test of a model id, anywhere in production code. */
export interface ModelTest {
  span: Span;
  subject: string;
  test: "includes" | "startsWith" | "endsWith";
  needle: string;
  /** Other needles that the same expression tries on the same subject. */
  companions: string[];
  /** The exported function whose parameter is tested: its callers may fold the case. */
  parameterOf?: string;
  /** Why the test may only ever see a few ids: it serves one provider, or it labels ids for people. */
  narrowedTo?: "provider" | "interface";
}

/** Code that searches a prompt for a literal. */
export interface MarkerSearch {
  span: Span;
  subject: string;
  method: string;
  literal: string;
}

/** `${name}` where the language does not interpolate. */
export interface InertInterpolation {
  span: Span;
  form: "quoted" | "escaped" | "jsx";
  /** The prompt that it is written in. */
  prompt?: string;
  expression: string;
  /** The enum or class that the expression starts with, if the file has yet to import it. */
  unimported?: string;
}

/** What evaluation finds. */
export interface Flow {
  routers: Router[];
  builders: Builder[];
  calls: Call[];
  replacements: Replacement[];
  slots: SurvivingSlot[];
  modelTests: ModelTest[];
  /** Model ids that production code itself names. */
  namedModelIds: string[];
  markerSearches: MarkerSearch[];
  inertInterpolations: InertInterpolation[];
  /** Whether production code imports a template engine, which could fill any slot in double braces. */
  usesTemplateEngine: boolean;
}
