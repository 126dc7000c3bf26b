import { builtInRules } from "../../../rules/index.js";
import { fact, type Facts } from "../../facts/facts.js";
import type { Report } from "../../facts/rule.js";
import { declarationsAround } from "../../frontend/edits/nodes.js";
import type { Prompt } from "../../model/prompt.js";
import { askSyntax } from "./syntax.js";

/** What these say holds whether or not the code runs. */
const ABOUT_THE_TEXT = ["unreferenced-prompt", "unused-suppression"];

/** Whether a report only speaks of code that is itself reported dead. A custom rule decides that for itself. */
export function isMoot(facts: Facts, rule: string, { span, identity }: Report): boolean {
  const isWrittenCredential = rule === "secret-in-prompt" && identity?.[0] === "written";
  if (isWrittenCredential || ABOUT_THE_TEXT.includes(rule) || !builtInRules.some(({ id }) => id === rule)) return false;
  const { ids, files } = deadCode(facts);
  if (ids.has(span.path)) return true;
  if (!files.has(span.path)) return false;
  const names = askSyntax(facts, span.path, ["declarations", span], (file) => declarationsAround(file, span));
  return names.some((name) => ids.has(`${span.path}#${name}`));
}

/** The dead modules (`path`) and declarations (`path#name`), and the files that hold the latter. */
const deadCode = fact(({ model }) => {
  const idsOf = ({ id, kind }: Prompt): string[] => (kind === "file" ? [] : [id]);
  const live = new Set(
    model.prompts
      .filter(({ death }) => !death)
      .flatMap((prompt) => [...idsOf(prompt), prompt.span.path, `${prompt.span.path}#${prompt.owner?.name}`]),
  );
  const dead = model.prompts
    .flatMap((prompt) => (prompt.death ? [...idsOf(prompt), prompt.death.via ?? []].flat() : []))
    .filter((id) => !live.has(id));
  return { ids: new Set(dead), files: new Set(dead.map((id) => id.replace(/#[^#/]*$/, ""))) };
});
