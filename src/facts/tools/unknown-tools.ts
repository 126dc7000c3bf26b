import { HOST_TOOLS, PROVIDER_TOOLS } from "../../knowledge/host-tools.js";
import { groupBy, indexBy } from "../../model/groups.js";
import type { Prompt } from "../../model/prompt.js";
import { type Facts, livePrompts } from "../facts.js";
import { isCalledTool, isOrdered, listedTools, mayNameTool } from "./mentions.js";
import { Kinship, lettersOf, nearestKin, styleOf, wordsOf } from "./names.js";
import { isHedged, type Word, wordsWhere } from "./sentences.js";
import { usedInCode } from "./spellings.js";
import { hostToolsFor, toolsByName, type ToolSet, toolSetOf } from "./tool-sets.js";

/** A name that a prompt gives to a tool, and that no tool has. */
export interface UnknownTool {
  /** Each place in the prompt. */
  words: [Word, ...Word[]];
  nearest?: string;
  /** It is in a list of the front matter. */
  isListed: boolean;
}

interface Suspect extends UnknownTool {
  /** It stands even if the code uses the name somewhere. */
  isCertain: boolean;
}

const HOSTS_NAMES = new Set(HOST_TOOLS.flatMap(({ tools }) => tools));

/** Whether any declaration may answer to the name. One that is known only by its variable answers to its words. */
function mayBeDeclared(facts: Facts, name: string): boolean {
  if (toolsByName(facts).has(name.toLowerCase()) || /^mcp[_-]|__/i.test(name)) return true;
  const letters = wordsOf(name).join("");
  return facts.model.tools.some((tool) => tool.isNameGuessed && lettersOf(tool.name).includes(letters));
}

/** The tool whose description is still kept in a file of this name. */
function renamedFrom(facts: Facts, name: string, { names }: ToolSet): string | undefined {
  const isNamesake = (id: string): boolean => lettersOf(/([^/]+)\.\w+$/.exec(id)?.[1] ?? "") === lettersOf(name);
  return facts.model.tools.find((tool) => names.includes(tool.name) && tool.prompts.some(isNamesake))?.name;
}

function inList(words: UnknownTool["words"], set: ToolSet): Suspect | undefined {
  const [{ name, prompt }] = words;
  const own = HOST_TOOLS.find(({ host }) => host === prompt.convention?.host)?.tools ?? [];
  const near = nearestKin(name, [...set.names, ...own]);
  if (!near || near.kinship < Kinship.close) return undefined;
  return { words, nearest: near.name, isListed: true, isCertain: near.kinship === Kinship.respelt };
}

function inProse(facts: Facts, words: UnknownTool["words"], set: ToolSet): Suspect | undefined {
  const [{ name, prompt }] = words;
  if (PROVIDER_TOOLS.includes(name)) return undefined;
  const style = styleOf(name);
  const near = nearestKin(name, set.names);
  const kinship = near?.kinship ?? Kinship.none;
  const found = { words, nearest: near?.name, isListed: false, isCertain: false };
  const plain = words.filter((word) => !isHedged(word));

  if (plain.some(isCalledTool)) {
    const isCode = style === "snake" || style === "camel" || (HOSTS_NAMES.has(name) && /^[A-Z]/.test(name));
    const isName = isCode || style === "pascal" || plain.some((word) => word.isQuoted && isCalledTool(word));
    if (!isName) return undefined;
    const renamed = renamedFrom(facts, name, set);
    if (renamed !== undefined) return { ...found, nearest: renamed };
    if (set.isClosed && isCode) return { ...found, isCertain: true };
    return kinship >= (isCode && !prompt.convention ? Kinship.related : Kinship.close) ? found : undefined;
  }
  const isSpeltAlike = style !== "word" && kinship >= Kinship.close && set.names.some((it) => styleOf(it) === style);
  const isPointedAt = plain.some((word) => isOrdered(word) && (word.isQuoted || style !== "kebab"));
  return isSpeltAlike && isPointedAt ? found : undefined;
}

function suspectsIn(facts: Facts, prompt: Prompt, prose: Word[]): Suspect[] {
  const unknown = (words: Word[]): UnknownTool["words"][] =>
    groupBy(words, ({ name }) => name).filter(([{ name }]) => !mayBeDeclared(facts, name));
  const [listed, named] = [unknown(listedTools(prompt)), unknown(prose)];
  if (listed.length + named.length === 0) return [];
  const set = toolSetOf(facts, prompt);
  const suspects = [...listed.map((words) => inList(words, set)), ...named.map((words) => inProse(facts, words, set))];
  return suspects
    .filter((suspect) => suspect !== undefined)
    .filter(
      ({ words: [{ name }] }) => !hostToolsFor(facts, prompt).some((it) => it.toLowerCase() === name.toLowerCase()),
    );
}

export function unknownTools(facts: Facts): UnknownTool[] {
  if (facts.model.tools.length === 0) return [];
  const words = wordsWhere(
    facts,
    mayNameTool,
    (name, next) => /[`"']/.test(next) || styleOf(name) !== "word" || HOSTS_NAMES.has(name),
  );
  const byPrompt = indexBy(words, (word) => (isCalledTool(word) || isOrdered(word) ? word.prompt.id : undefined));
  const suspects = livePrompts(facts).flatMap((prompt) => suspectsIn(facts, prompt, byPrompt.get(prompt.id) ?? []));
  const used = usedInCode(
    facts,
    suspects.filter(({ isCertain }) => !isCertain).map(({ words }) => words[0].name),
  );
  return suspects.filter(({ isCertain, words }) => isCertain || !used.has(words[0].name));
}
