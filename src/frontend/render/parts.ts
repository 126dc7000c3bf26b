import { ALWAYS, NEVER } from "../../logic/diagram.js";
import type { Condition } from "../../model/condition.js";
import type { DraftMessage, DraftPart } from "../../model/drafts.js";
import type { Role } from "../../model/requests.js";
import type { Span } from "../../model/span.js";
import { ROOT } from "../evaluator/libraries/paths.js";
import type { Machine } from "../evaluator/state/machine.js";
import { isTextual, labelOf } from "../evaluator/values/text.js";
import { type Constant, isNullish, promptOf, type Runtime, type Value } from "../evaluator/values/values.js";
import { spanOf } from "../spans.js";
import { sourceOf } from "../syntax.js";
import type { RequestGuide } from "./guide.js";
import { inputsIn } from "./names.js";

interface Context {
  when: Condition;
  prompt?: string;
}

/** Writes text values into the messages of a request, as parts. */
export class Writer {
  readonly messages: DraftMessage[] = [];
  private span: Span;
  /** When the message so far is empty or ends a line. */
  private isAtLineStart: Condition = ALWAYS;
  /** When the next text is to start a line. */
  private wantsLine: Condition = NEVER;

  constructor(
    private readonly m: Machine,
    private readonly guide: RequestGuide,
    origin: Span,
  ) {
    this.span = origin;
  }

  open(role: Role): DraftPart[] {
    this.messages.push({ role, parts: [] });
    this.isAtLineStart = ALWAYS;
    return this.parts;
  }

  /** Adds a block to the open message, on a line of its own. */
  add(value: Value, when: Condition): void {
    this.wantsLine = ALWAYS;
    this.write(value, { when });
  }

  private get parts(): DraftPart[] {
    return this.messages.at(-1)!.parts;
  }

  private write(value: Value, outer: Context): void {
    const { logic } = this.m;
    if (outer.when === NEVER) return;
    this.m.step();
    const context = { ...outer, prompt: promptOf(value) ?? outer.prompt };
    if (value.kind === "choice" || value.kind === "list") {
      for (const option of value.kind === "list" ? value.items : value.options)
        this.write(option.value, { ...context, when: logic.and(context.when, option.when) });
    } else if (value.kind === "boolean") {
      this.put({ ...context, text: "true", when: logic.and(context.when, value.holds) });
      this.put({ ...context, text: "false", when: logic.and(context.when, logic.not(value.holds)) });
    } else if (value.kind === "text") {
      const around = this.messages.at(-1)!.role;
      if (value.role) this.open(value.role);
      if (value.opensLine) this.wantsLine = logic.or(this.wantsLine, context.when);
      const [parts, start] = [this.parts, this.parts.length];
      for (const part of value.parts) this.write(part, context);
      if (value.trimmed) parts.push(...this.trimmed(this.trimmed(parts.splice(start), "trimStart"), "trimEnd"));
      if (value.role) this.open(around);
    } else if (value.kind === "constant") this.writeConstant(value, context);
    else if (value.kind === "runtime" && !value.hidden) this.writeRuntime(value, context);
  }

  private writeConstant(value: Constant, context: Context): void {
    const { node, file } = value;
    if (file !== undefined) this.span = { path: file, line: 1, column: 1, endLine: 1, endColumn: 1 };
    else if (node) this.span = spanOf(node);
    // An absent value in a sentence is more likely one that is not known than the word `undefined`.
    const name = isNullish(value) && node ? sourceOf(node) : undefined;
    if (name !== undefined) this.put({ ...context, text: `‹${name}›`, value: name });
    else if (!isNullish(value)) this.put({ ...context, text: String(value.value).replaceAll(ROOT, ROOT.slice(1)) });
  }

  private writeRuntime(value: Runtime, context: Context): void {
    const { inputs } = this.guide;
    if (value.node) this.span = spanOf(value.node);
    if (value.madeFrom && value.node && isTextual(value.madeFrom)) {
      this.guide.lost.set(
        value.node,
        "what this does to the text is not followed, so the text is shown as it was before",
      );
      return this.write(value.madeFrom, context);
    }
    const isOfId = inputsIn(value.term).every((input) => inputs.isId(input));
    const term = isOfId ? inputs.formulaOf(value.term) : undefined;
    const name = term ? "model" : labelOf(value);
    this.put({ ...context, text: `‹${name}›`, value: name, ...(term && { term }) });
  }

  private put(part: Omit<DraftPart, "span">): void {
    const { logic } = this.m;
    const { text, when } = part;
    if (text === "" || when === NEVER) return;
    const breaks = text.startsWith("\n") ? NEVER : logic.all([when, this.wantsLine, logic.not(this.isAtLineStart)]);
    if (breaks !== NEVER) this.parts.push({ text: "\n", when: breaks, span: this.span });
    this.parts.push({ ...part, span: this.span });
    const otherwise = logic.not(when);
    this.wantsLine = logic.and(this.wantsLine, otherwise);
    this.isAtLineStart = text.endsWith("\n")
      ? logic.or(this.isAtLineStart, when)
      : logic.and(this.isAtLineStart, otherwise);
  }

  /** Which part is at the edge may depend on the model. */
  private trimmed(parts: DraftPart[], side: "trimStart" | "trimEnd"): DraftPart[] {
    const { logic } = this.m;
    const inOrder = (all: DraftPart[]): DraftPart[] => (side === "trimStart" ? all : all.toReversed());
    let isAtEdge = ALWAYS;
    const kept = inOrder(parts).flatMap((part) => {
      const text = part.text[side]();
      const forms = [
        { ...part, text, when: logic.and(part.when, isAtEdge) },
        { ...part, when: logic.and(part.when, logic.not(isAtEdge)) },
      ];
      if (text !== "") isAtEdge = logic.and(isAtEdge, logic.not(part.when));
      return text === part.text ? [part] : forms.filter((form) => form.text !== "" && form.when !== NEVER);
    });
    return inOrder(kept);
  }
}
