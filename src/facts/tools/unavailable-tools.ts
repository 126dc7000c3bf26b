import { ALWAYS, Diagram, NEVER } from "../../logic/diagram.js";
import { evaluateAtom } from "../../logic/evaluate.js";
import { printCubes } from "../../logic/print.js";
import { inputsFor } from "../../logic/rendering.js";
import type { Condition } from "../../model/condition.js";
import type { Draft } from "../../model/drafts.js";
import { groupBy, indexBy } from "../../model/groups.js";
import type { Request, Tool } from "../../model/requests.js";
import { fact, type Facts } from "../facts.js";
import { isCalledTool, isOrdered, mayNameTool } from "./mentions.js";
import { styleOf, wordsOf } from "./names.js";
import { isHedged, type Word, type Words, wordsWhere } from "./sentences.js";
import { isTest } from "./spellings.js";
import { isComplete, toolsByName } from "./tool-sets.js";

/** A prompt's orders to use a tool, in a request that can lack it. */
export interface UnavailableTool {
  words: Words;
  tool: Tool;
  request: Request;
  /** The known ids that get the order and not the tool. */
  ids: string[];
  /** Absent if the request never has the tool. */
  condition?: string;
}

/** The places where each prompt orders the use of a declared tool, by tool. */
function ordersByPrompt(facts: Facts): Map<string, Words[]> {
  const tools = toolsByName(facts);
  const words = wordsWhere(facts, mayNameTool, (name) => tools.has(name.toLowerCase())).filter(
    (word) =>
      isOrdered(word) && !isHedged(word) && (word.isQuoted || isCalledTool(word) || styleOf(word.name) !== "word"),
  );
  const groups = groupBy(words, ({ prompt, name }) => `${prompt.id}\0${name.toLowerCase()}`);
  return indexBy(groups, ([{ prompt }]) => prompt.id);
}

/** Any test of something that is called a model. It only decides whether to look closer. */
const MODEL_TEST =
  /model[\w.?()]*(?:\.(?:includes|startsWith|endsWith|match)\(| [!=]==? ["'])|(?:\.(?:test|has|includes)|switch ?|\b(?:is|supports)\w+)\([\w.]*model/gi;
const NEAR_A_TEST = 600;

const passageCache = fact(() => new Map<string, string[]>());

/** The code around each test of a model in a module. */
function testingPassages(facts: Facts, path: string): string[] {
  const cache = passageCache(facts);
  if (!cache.has(path)) {
    const content = facts.snapshot.read(path);
    const text = "text" in content ? content.text : "";
    const around = ({ index }: RegExpExecArray): string =>
      text.slice(Math.max(0, index - NEAR_A_TEST), index + NEAR_A_TEST);
    cache.set(path, Array.from(text.matchAll(MODEL_TEST), around));
  }
  return cache.get(path)!;
}

/** The modules whose path speaks of tools, where those of a request are most often chosen. */
const toolModules = fact(({ snapshot }) =>
  snapshot.paths.filter((path) => /tool.*\.[cm]?[jt]sx?$/i.test(path) && !isTest(path)),
);

/** The cheap test of whether a request's draft is worth making. */
function mayLack(facts: Facts, request: Request, name: string): boolean {
  const { tools, hasOtherTools, chain } = request;
  const isOffered = tools.some((it) => it.toLowerCase() === name.toLowerCase());
  if (!isOffered && !hasOtherTools) return isComplete(facts, request);
  const spelling = new RegExp(`\\b${wordsOf(name).join("[-_]?")}(?:_?tool|["'\`]|\\s*[,:}\\]])`, "i");
  return [...chain.map(({ path }) => path), ...toolModules(facts)].some((path) =>
    testingPassages(facts, path).some((text) => /tool/i.test(text) && spelling.test(text)),
  );
}

function judge(facts: Facts, request: Request, draft: Draft, words: Words): UnavailableTool | undefined {
  const [{ name, prompt }] = words;
  const isIt = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
  const diagram = new Diagram(draft.conditions);
  const union = (items: { when: Condition }[]): Condition => diagram.any(items.map(({ when }) => when));
  const offered = union(draft.tools.filter((tool) => isIt(tool.name)));
  // A tool that the request can have, and that no id gets by default, hangs on some other input.
  if (offered === NEVER && (request.tools.some(isIt) || !isComplete(facts, request))) return undefined;

  const parts = draft.messages.flatMap((message) => message.parts).filter((part) => part.prompt === prompt.id);
  const carries = ({ text }: { text: string }, word: Word): boolean =>
    text.includes(prompt.text.slice(word.index - Math.min(word.before.length, 8), word.index + name.length));
  const told = union(parts.filter((part) => words.some((word) => carries(part, word))));
  const lacking = diagram.and(told, diagram.not(offered));
  const isHit = (id: string): boolean =>
    diagram.restrict(lacking, (atom) => evaluateAtom(diagram.atoms[atom]!, inputsFor(id))) === ALWAYS;
  const ids = facts.settings.modelIds.filter(isHit);
  if (ids.length === 0) return undefined;
  const tool = toolsByName(facts).get(name.toLowerCase())![0]!;
  return { words, tool, request, ids, condition: offered === NEVER ? undefined : printCubes(diagram, lacking) };
}

export function unavailableTools(facts: Facts): UnavailableTool[] {
  const requests = facts.model.requests.filter(({ tools, hasOtherTools }) => tools.length > 0 || hasOtherTools);
  if (requests.length === 0) return [];
  const orders = ordersByPrompt(facts);
  const suspectsOf = (request: Request): Words[] =>
    request.prompts.flatMap((id) => orders.get(id) ?? []).filter(([{ name }]) => mayLack(facts, request, name));
  const suspects = requests
    .map((request) => ({ request, orders: suspectsOf(request) }))
    .filter((it) => it.orders.length > 0);
  const drafts =
    suspects.length === 0 ? [] : (facts.draft?.({ requests: suspects.map(({ request }) => request.id) }) ?? []);
  const found = suspects.flatMap(({ request, orders }) => {
    const draft = drafts.find(({ id }) => id === request.id);
    return draft ? orders.flatMap((words) => judge(facts, request, draft, words) ?? []) : [];
  });
  // Several requests may share the prompt and the code that chooses the tools.
  return groupBy(found, ({ words }) => words).map((group) =>
    group.reduce((a, b) => (b.ids.length > a.ids.length ? b : a)),
  );
}
