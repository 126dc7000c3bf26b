import { roleOfInput } from "../logic/input-names.js";
import { diagramOf, routeModel, type Routing } from "../logic/route-model.js";
import { childrenOf, inputsOf, isUnderstood, pathOf, unfold } from "../logic/terms.js";
import type { Atom, Term } from "../model/condition.js";
import type { Route, Router } from "../model/routers.js";
import { fact, type Facts } from "./facts.js";
import { nameOf } from "./places.js";

export interface Outcome {
  route: Route;
  certain: boolean;
  condition?: string;
}

/** Makes a question about one router that is answered at most once. */
export function routerFact<Answer>(
  ask: (facts: Facts, router: Router) => Answer,
): (facts: Facts, router: Router) => Answer {
  const answersOf = fact(() => new Map<Router, Answer>());
  return (facts, router) => {
    const answers = answersOf(facts);
    if (!answers.has(router)) answers.set(router, ask(facts, router));
    return answers.get(router) as Answer;
  };
}

const foldedIds = fact(
  ({ settings }) => `\n${[...settings.modelIds, ...Object.keys(settings.expect)].join("\n").toLowerCase()}\n`,
);

function wordsIn(term: Term): string[] {
  if (term.op === "constant") return typeof term.value === "string" ? [term.value] : [];
  return term.op === "regex"
    ? (term.source.replace(/\\./g, " ").match(/[a-z][a-z\d-]{2,}/gi) ?? [])
    : childrenOf(term).flatMap(wordsIn);
}

/** Whether the strings that an atom tries are found at the start of a word of known ids. */
function fitsKnownIds(facts: Facts, atom: Atom): boolean | undefined {
  const needles = atom.test === "truthy" ? wordsIn(atom.subject) : typeof atom.needle === "string" ? [atom.needle] : [];
  const words = needles
    .map((needle) => needle.toLowerCase())
    .filter((needle) => /[a-z]/.test(needle) && needle.length > 1);
  const ids = foldedIds(facts);
  const isWhole = atom.test === "equals" && pathOf(unfold(atom.subject).base) !== undefined;
  const fits = (word: string): boolean =>
    isWhole
      ? /[\d-]/.test(word) && (ids.includes(`\n${word}\n`) || ids.includes(`/${word}\n`))
      : /^\W/.test(word)
        ? ids.includes(word)
        : [..."\n/."].some((mark) => ids.includes(mark + word));
  return words.length === 0 ? undefined : words.some(fits);
}

/** The atoms that some route or test depends on. */
export const atomsOf = routerFact((_, router): number[] =>
  diagramOf(router).support(...router.routes.map(({ when }) => when), ...router.tests.map(({ holds }) => holds)),
);

/** `modelFamily` may hold an id, or a name that was worked out from one. The strings that it is tested against decide. */
function roleOf(path: string): ReturnType<typeof roleOfInput> {
  const role = roleOfInput(path);
  return role === "model" && /family$/i.test(path) ? "unclear" : role;
}

/** The inputs of a router that hold the model id: by their names, or else by what they are tested against. */
export const modelInputsOf = routerFact((facts, router): string[] => {
  const votes = new Map<string, { fitting: number; tests: number }>();
  const atoms = atomsOf(facts, router).map((index) => router.conditions.atoms[index]!);
  const paths = new Set(atoms.flatMap(({ subject }) => inputsOf(subject)));
  for (const atom of atoms) {
    for (const path of inputsOf(atom.subject)) {
      const role = roleOf(path);
      const holdsFields = [...paths].some((other) => other.startsWith(`${path}.`));
      const isOnlyPassedOn = role !== "model" && path !== "id" && !isUnderstood(atom.subject);
      const fits = role === "other" || holdsFields || isOnlyPassedOn ? undefined : fitsKnownIds(facts, atom);
      const isOpaque = role === "model" && !holdsFields && atom.subject.op === "unknown";
      const triesVersion =
        role === "model" &&
        !holdsFields &&
        atom.test !== "truthy" &&
        typeof atom.needle === "string" &&
        /\d/.test(atom.needle);
      if (fits === undefined && !isOpaque && !triesVersion) continue;
      const vote = votes.get(path) ?? { fitting: 0, tests: 0 };
      votes.set(path, { fitting: vote.fitting + Number(role === "model" || fits), tests: vote.tests + 1 });
    }
  }
  const named = [...votes.keys()].filter((path) => roleOf(path) === "model");
  const fitting = [...votes].filter(
    ([path, { fitting, tests }]) => fitting * 2 >= tests || (fitting > 0 && /^(?:id|name)$/.test(path)),
  );
  if (named.length > 0)
    return [...new Set([...named, ...fitting.map(([path]) => path).filter((path) => path === "id")])];
  if (fitting.length > 0) return fitting.map(([path]) => path);
  // A gateway's own ids are in no list, but nothing else called `id` or `name` is searched for parts of it.
  const isSearched = (path: string): boolean =>
    atoms.some(({ test, subject }) => test !== "equals" && test !== "truthy" && inputsOf(subject).includes(path));
  return [...votes.keys()].filter(
    (path) =>
      /^(?:id|name)$/.test(path) &&
      (isSearched(path) || (path === "id" && /model|pick|route|family/i.test(nameOf(router.id)))),
  );
});

/** The routers that look at the model id. */
export const modelRouters = fact((facts): Router[] =>
  facts.model.routers.filter((router) => modelInputsOf(facts, router).length > 0),
);

/** The model routers that give a final answer: not a first stage, and not one that only other routers call. */
export const finalRouters = fact((facts): Router[] => {
  const routers = modelRouters(facts).filter(({ routes }) => routes.some(({ prompts }) => prompts.length > 0));
  const byId = new Map(routers.map((router) => [router.id, router]));
  const promptsOf = ({ routes }: Router): string[] => routes.flatMap(({ prompts }) => prompts);
  return routers.filter((router) => {
    const callers = facts.model.calls
      .filter(({ callee, caller }) => callee === router.id && caller !== router.id)
      .map(({ caller }) => byId.get(caller));
    const takesOver = (caller: Router | undefined): boolean =>
      caller !== undefined &&
      promptsOf(caller).some((prompt) => promptsOf(router).includes(prompt) || prompt === router.id) &&
      !facts.model.calls.some((call) => call.caller === router.id && call.callee === caller.id);
    return callers.length === 0 || !callers.every(takesOver);
  });
});

const routingsById = routerFact(() => new Map<string, Routing[]>());

export function routingsFor(facts: Facts, router: Router, modelId: string): Routing[] {
  const known = routingsById(facts, router);
  let routings = known.get(modelId);
  if (!routings) known.set(modelId, (routings = routeModel(router, modelInputsOf(facts, router), modelId)));
  return routings;
}

/** The routes that a model can take. */
export function outcomesFor(facts: Facts, router: Router, modelId: string): Outcome[] {
  return routingsFor(facts, router, modelId).map(({ index, ...routing }) => ({
    route: router.routes[index]!,
    ...routing,
  }));
}

/** For each route, the known ids that can take it. */
export const modelsByRoute = routerFact((facts, router): string[][] => {
  const models = router.routes.map((): string[] => []);
  if (modelInputsOf(facts, router).length === 0) return models;
  for (const id of facts.settings.modelIds)
    for (const { index } of routingsFor(facts, router, id)) models[index]!.push(id);
  return models;
});

/** The known ids that a router can send to a prompt; none if no router picks it by model. */
export function modelsOfPrompt(facts: Facts, promptId: string): string[] {
  const routers = finalRouters(facts).filter(({ routes }) => routes.some(({ prompts }) => prompts.includes(promptId)));
  const models = routers.flatMap((router) =>
    modelsByRoute(facts, router).filter((_, index) => router.routes[index]!.prompts.includes(promptId)),
  );
  return [...new Set(models.flat())];
}
