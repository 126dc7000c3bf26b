import type { Atom, Condition, Term } from "../model/condition.js";
import { type Assumption, type Draft, type DraftPart, MODEL_ID } from "../model/drafts.js";
import type { Role } from "../model/requests.js";
import type { Span } from "../model/span.js";
import { ALWAYS } from "./diagram.js";
import { evaluateAtom, evaluateTerm, type Inputs } from "./evaluate.js";
import { UNKNOWN } from "./operations.js";
import { keyOf } from "./terms.js";

/** A stretch of a message that comes from one prompt, or from one file's code. */
export interface SentPart {
  text: string;
  span: Span;
  prompt?: string;
  /** The run-time values in it, by the offsets of their `‹name›`. */
  values: { name: string; start: number; end: number }[];
}

export interface SentMessage {
  role: Role;
  text: string;
  parts: SentPart[];
}

export interface SentTool {
  name: string;
  description: string;
  span: Span;
}

export interface RenderingOptions {
  /** Shows the id as `‹model›` where it is printed, so that the text is the same for a whole group. */
  hidesId?: boolean;
}

export function inputsFor(id: string): Inputs {
  return (term: Term) => (term.op === "input" && keyOf(term) === keyOf(MODEL_ID) ? id : UNKNOWN);
}

/** Whether each condition of a draft holds for an id. A test that cannot be worked out fails. */
export function judgeFor({ conditions: { atoms, nodes } }: Draft, id: string): (condition: Condition) => boolean {
  const inputs = inputsFor(id);
  const answers: boolean[] = [];
  return (condition) => {
    let at = condition;
    while (at > ALWAYS) {
      const node = 3 * (at - 2);
      const atom = nodes[node]!;
      answers[atom] ??= evaluateAtom(atoms[atom]!, inputs) ?? false;
      at = nodes[node + (answers[atom] ? 2 : 1)]!;
    }
    return at === ALWAYS;
  };
}

/** The tests that an id passes on its way through a condition. */
export function testsPassed({ conditions: { atoms, nodes } }: Draft, condition: Condition, id: string): Atom[] {
  const passed: Atom[] = [];
  for (let at = condition; at > ALWAYS;) {
    const node = 3 * (at - 2);
    const atom = atoms[nodes[node]!]!;
    const holds = evaluateAtom(atom, inputsFor(id)) ?? false;
    if (holds) passed.unshift(atom);
    at = nodes[node + (holds ? 2 : 1)]!;
  }
  return passed;
}

function textOf({ text, term }: DraftPart, id: string, { hidesId }: RenderingOptions): string {
  const value = term && !hidesId ? evaluateTerm(term, inputsFor(id)) : UNKNOWN;
  return typeof value === "string" || typeof value === "number" ? String(value) : text;
}

function sentParts(parts: readonly DraftPart[], id: string, options: RenderingOptions): SentPart[] {
  const sent: SentPart[] = [];
  for (const part of parts) {
    const { span, prompt, value } = part;
    const text = textOf(part, id, options);
    let last = sent.at(-1);
    const isOfLast = last && last.prompt === prompt && (prompt !== undefined || last.span.path === span.path);
    if (!last || !(isOfLast || text.trim() === "")) sent.push((last = { text: "", span, prompt, values: [] }));
    const start = last.text.length;
    if (value !== undefined && text === part.text) last.values.push({ name: value, start, end: start + text.length });
    last.text += text;
  }
  return sent;
}

function joined(parts: readonly SentPart[]): string {
  return parts.map(({ text }) => text).join("");
}

/** The messages that a model is sent, in order. */
export function messagesFor(draft: Draft, id: string, options: RenderingOptions = {}): SentMessage[] {
  const holds = judgeFor(draft, id);
  return draft.messages.flatMap(({ role, parts: all }) => {
    const kept = all.filter(({ when }) => holds(when));
    const parts = sentParts(kept, id, options);
    const text = joined(parts);
    return text.trim() === "" ? [] : [{ role, text, parts }];
  });
}

/** The tools that a model is offered. */
export function toolsFor(draft: Draft, id: string, options: RenderingOptions = {}): SentTool[] {
  const holds = judgeFor(draft, id);
  return draft.tools
    .filter(({ when }) => holds(when))
    .map(({ name, description, span }) => {
      const kept = description.filter(({ when }) => holds(when));
      return { name, description: joined(sentParts(kept, id, options)), span };
    });
}

/** The assumptions that bear on what a model is sent. */
export function assumedFor(draft: Draft, id: string): Assumption[] {
  const holds = judgeFor(draft, id);
  return draft.assumed.filter(({ when }) => holds(when)).map(({ name, value }) => ({ name, value }));
}

function decisionsOf({ messages, tools }: Draft): Condition[] {
  const guarded = [...messages.flatMap(({ parts }) => parts), ...tools, ...tools.flatMap((tool) => tool.description)];
  return [...new Set(guarded.map(({ when }) => when))].filter((when) => when > ALWAYS);
}

/** Groups the ids that get the same parts and tools from every one of the drafts. The largest group is first. */
export function groupsOf(drafts: readonly Draft[], ids: readonly string[]): string[][] {
  const decisions = drafts.map(decisionsOf);
  const groups = new Map<string, string[]>();
  for (const id of ids) {
    const key = drafts.map((draft, at) => decisions[at]!.map(judgeFor(draft, id)).map(Number).join("")).join();
    if (!groups.get(key)?.push(id)) groups.set(key, [id]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}
