import { NEVER } from "../../../../logic/diagram.js";
import { pathOf } from "../../../../logic/terms.js";
import { braceTags, jinjaTags, misreadingsOf } from "../../../../prose/templates.js";
import { distribute } from "../../values/choices.js";
import { FlatText, HOLE } from "../../values/flat-text.js";
import { labelOf } from "../../values/text.js";
import { constant, leavesOf, optionsOf, promptOf, type Runtime, text, type Value } from "../../values/values.js";
import { mayHoldAnyText } from "../dollar-signs.js";
import type { UnreadFile } from "../paths.js";
import { renderHandlebars } from "./handlebars.js";
import { type Job, noteSlot, shown, spotAt, valueAt } from "./source.js";

/** Fills the slots of a syntax that has no blocks, or those that stand outside its blocks. */
function fillTags(job: Job, template: Value, data: Value): Value {
  return distribute(job.m, template, (option) => {
    const source = new FlatText(option);
    const { characters } = source;
    const prompt = promptOf(option);
    const isJinja = job.syntax === "jinja";
    const between = (from: number, to: number): Value[] =>
      source.slice(from, to, prompt, (choice) => fillTags(job, choice, data));
    const parts: Value[] = [];
    let end = 0;
    for (const tag of isJinja ? jinjaTags(characters) : braceTags(characters, job.syntax)) {
      const { name, value: brace, index, text: written } = tag;
      if (brace === undefined && !/^[\w.-]+$/.test(name ?? "")) continue;
      parts.push(...between(end, index));
      end = index + written.length;
      if (name === undefined) {
        parts.push(constant(brace));
        continue;
      }
      const path = isJinja ? name.split(".") : [name];
      const value = valueAt(job, data, path);
      const escapes = job.escapes && !written.includes("|");
      noteSlot(job, spotAt(source, tag), path[0]!, data, value, escapes);
      parts.push(shown(job, value, name, escapes));
    }
    const refilled = isJinja && /\{[%#]|\{\{[^}]*[|([]/.test(characters);
    return text([...parts, ...between(end, characters.length)], { prompt, refilled });
  });
}

/** The template's text with the data in its slots. */
export function fillText(job: Job, template: Value, data: Value): Value {
  const { filling } = job;
  for (const leaf of leavesOf(template)) {
    if (leaf.kind === "runtime" || (leaf.kind === "text" && leaf.refilled)) filling.names = undefined;
    // Any word inside braces may be a name that is read on some path.
    const tags = leaf.kind === "constant" ? String(leaf.value).match(/\{[^{}]*(?:\}|$)/g) : undefined;
    for (const name of tags?.join(" ").match(/[\w$-]+/g) ?? []) filling.names?.add(name);
  }
  if (job.syntax !== "handlebars" && job.syntax !== "mustache") return fillTags(job, template, data);
  return renderHandlebars(job, template, { value: data, locals: new Map([["@root", data]]) });
}

/** Text that comes from outside as it is. What a call gives may have been escaped, and a template is meant to be parsed. */
function isRawInput(value: Value): value is Runtime {
  if (value.kind !== "runtime" || value.external !== undefined || !mayHoldAnyText(value)) return false;
  let { term } = value;
  if (term.op === "operator" && term.name === "??") term = term.args[0]!;
  const path = pathOf(term);
  while (term.op === "field") term = term.of;
  return path !== undefined && term.op === "input" && term.origin === undefined && !/template/i.test(path);
}

/** Notes what the engine will refuse or misread in a text. */
export function checkSyntax(job: Pick<Job, "m" | "engine" | "syntax" | "made">, template: Value, role?: string): void {
  const { m, engine, syntax, made: call } = job;
  if (m.reached === NEVER) return;
  for (const { value } of optionsOf(template)) {
    const path = (value as UnreadFile).unreadPath;
    if (path !== undefined) m.trace.notes.templateFiles.push({ path, engine, call });
    const source = new FlatText(value);
    const isWhole = !source.characters.includes(HOLE);
    for (const { fault, ...written } of misreadingsOf(source.characters, syntax)) {
      const isSure = isWhole || fault === "split-braces" || (fault === "unescaped-brace" && written.text.length > 1);
      if (isSure) m.trace.notes.faults.push({ ...spotAt(source, written), fault, engine, call });
    }
    const hasWords = /\p{L}/u.test(source.characters);
    for (const { value: leaf, prompt, start } of syntax === "braces" ? [] : source.leaves) {
      // A setting that is the whole system message is a user's own words. A parameter may be a template on purpose.
      const isParsed = (input: Runtime): boolean =>
        !m.trace.notes.searchedForBraces.has(input) &&
        (hasWords ? source.characters[start - 1] !== "{" : role === "system" && input.term.op !== "input");
      const input = leavesOf(leaf).filter(isRawInput).find(isParsed);
      if (input)
        m.trace.notes.faults.push({ leaf: input, text: labelOf(input), prompt, fault: "run-time-text", engine, call });
    }
  }
}
