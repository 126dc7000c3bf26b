import type { Flow, ModelTest } from "../../model/flow.js";
import type { Memo } from "../../model/memo.js";
import type { Prompt } from "../../model/prompt.js";
import type { Gap } from "../../model/span.js";
import type { Codebase } from "../codebase.js";
import { type Assignment, type FileFlow, flowOfFile } from "./file-flow.js";
import { Hint } from "./hints.js";
import { inertInterpolationsOf } from "./inert.js";
import { markerSearchesOf } from "./markers.js";
import { ANY_NEEDLE, modelTestsOf, needlesIn, sizedIdsIn } from "./model-tests.js";
import { type Dependencies, RecordingWorkspace } from "./workspace.js";

export interface FlowOptions {
  modelIds: readonly string[];
  memo?: Memo;
  progress?: (message: string) => void;
}

/** A prompt's user, that one's user, and so on: enough for table, router and caller. */
const IMPORT_ROUNDS = 3;
const VENDORED = /(?:^|\/)(?:vendor|third[_-]party)\/|\.min\.js$/;
const TEMPLATE_ENGINE =
  /^(?:handlebars|mustache|nunjucks|liquidjs|eta|hogan\.js|dotprompt|@huggingface\/jinja)(?:\/|$)/;

class Assignments {
  readonly byPath = new Map<string, Assignment>();
  pending = new Set<string>();
  private readonly sources: Set<string>;

  constructor(private readonly codebase: Codebase) {
    this.sources = new Set(codebase.productionSources);
  }

  open(path: string): Assignment | undefined {
    if (!this.sources.has(path)) return undefined;
    let assignment = this.byPath.get(path);
    if (!assignment) {
      const fillers = (this.codebase.hintsOf(path) & Hint.filler) !== 0;
      this.byPath.set(path, (assignment = { carriers: [], reads: [], fillers, dead: [] }));
      this.pending.add(path);
    }
    return assignment;
  }

  carry(path: string, name: string): void {
    const assignment = this.open(path);
    if (!assignment || assignment.carriers.includes(name)) return;
    assignment.carriers.push(name);
    assignment.news?.push(name);
    this.pending.add(path);
  }

  carryToImporters(path: string, name: string): void {
    for (const importer of this.codebase.importersOf(path, name)) this.carry(importer.path, importer.local);
  }

  addPrompt({ id, kind, span, owner, loaders }: Prompt): void {
    if (kind === "file") {
      this.carryToImporters(id, "default");
      for (const { span: loader } of loaders) this.open(loader.path)?.reads.push(loader.line);
      return;
    }
    this.open(span.path);
    const name = id.slice(span.path.length + 1);
    if (name === owner?.name) {
      this.carry(span.path, name);
      this.carryToImporters(span.path, name);
    } else {
      this.carry(span.path, name.slice(name.lastIndexOf(".") + 1));
      this.carry(span.path, name);
    }
  }
}

/** Tests that could miss a known id by letter case. Only the files with such a needle are parsed. */
function modelTestsIn(codebase: Codebase, modelIds: readonly string[]): ModelTest[] {
  const mixedCase = modelIds.filter((id) => id !== id.toLowerCase());
  const [given, folded] = [mixedCase.join("\n"), mixedCase.join("\n").toLowerCase()];
  const all = modelIds.join("\n").toLowerCase();
  const verdicts = new Map([[ANY_NEEDLE, true]]);
  const canMiss = (needle: string): boolean => {
    const isLower = needle === needle.toLowerCase();
    if (!verdicts.has(needle))
      verdicts.set(
        needle,
        isLower ? folded.split(needle).length - given.split(needle).length >= 3 : all.includes(needle.toLowerCase()),
      );
    return verdicts.get(needle)!;
  };
  const foldsArgument = (path: string, name: string): boolean => {
    const call = new RegExp(`${name.replace(/\$/g, "\\$")}\\([^)]*?(?:lower|normali[sz]|canonical)`, "i");
    return codebase.modulesImporting(path).some((importer) => call.test(codebase.textOf(importer)));
  };
  return codebase.productionSources
    .filter((path) => codebase.hintsOf(path) & Hint.modelTest)
    .filter(
      (path) =>
        codebase.parsesEverything ||
        codebase.remember("needles", path, () => needlesIn(codebase.textOf(path))).some(canMiss),
    )
    .flatMap((path) => codebase.summarise("model-tests", path, modelTestsOf) ?? [])
    .filter(
      ({ span, needle, parameterOf }) =>
        canMiss(needle) && !(parameterOf !== undefined && foldsArgument(span.path, parameterOf)),
    );
}

function isExported(codebase: Codebase, name: string): boolean {
  const declaration = new RegExp(`export (?:const |enum |class )+${name}\\b`);
  return codebase.productionSources.some((path) => declaration.test(codebase.textOf(path)));
}

function uniqueBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** Evaluates outwards from the prompts: the code that holds or loads them, then the code that uses that. */
export function flowOf(
  codebase: Codebase,
  prompts: readonly Prompt[],
  { modelIds, memo, progress }: FlowOptions,
): Flow & { gaps: Gap[] } {
  const workspace = new RecordingWorkspace(codebase, prompts);
  const remembered = <Result>(kind: string, path: string, detail: unknown, evaluate: () => Result): Result => {
    const key = memo ? JSON.stringify([path, codebase.snapshot.contentKey(path), detail]) : "";
    const stored = memo?.get<{ result: Result; dependencies: Dependencies }>(kind, key);
    if (stored && workspace.stillHold(stored.dependencies)) return stored.result;
    const fresh = workspace.record(evaluate);
    memo?.set(kind, key, fresh);
    return fresh.result;
  };
  const hinted = (hint: number): string[] => codebase.productionSources.filter((path) => codebase.hintsOf(path) & hint);

  const assignments = new Assignments(codebase);
  for (const prompt of prompts) if (prompt.status === "live") assignments.addPrompt(prompt);
  const promptModules = [...assignments.byPath.keys()];
  for (const path of hinted(Hint.filler)) if (!VENDORED.test(path)) assignments.open(path);
  for (const { status, span, owner } of prompts)
    if (status === "dead" && owner) assignments.byPath.get(span.path)?.dead.push(owner.name);

  const flows = new Map<string, FileFlow[]>();
  for (let round = 1; round <= IMPORT_ROUNDS; round += 1) {
    const paths = [...assignments.pending].sort();
    assignments.pending = new Set();
    for (const path of paths) {
      progress?.(`Evaluating ${path}`);
      const assignment = assignments.byPath.get(path)!;
      assignments.pending.delete(path);
      const flow = remembered("flow", path, assignment, () => flowOfFile(workspace, path, assignment));
      flows.set(path, [...(flows.get(path) ?? []), flow]);
      assignment.news = [];
      for (const giver of round < IMPORT_ROUNDS ? flow.givers : []) assignments.carryToImporters(path, giver);
    }
  }

  const all = [...flows.keys()].sort().flatMap((path) => flows.get(path)!);
  const markerSearches = hinted(Hint.markerSearch).flatMap((path) =>
    remembered("markers", path, null, () => {
      const file = workspace.parse(path);
      return file ? markerSearchesOf(workspace, file) : [];
    }),
  );
  const withText = [...new Set([...promptModules, ...hinted(Hint.inertInterpolation)])].sort();
  return {
    routers: uniqueBy(
      all.flatMap(({ routers }) => routers),
      ({ id }) => id,
    ),
    builders: uniqueBy(
      all.flatMap(({ builders }) => builders),
      ({ id }) => id,
    ),
    calls: uniqueBy(
      all.flatMap(({ calls }) => calls),
      ({ callee, span }) => JSON.stringify([callee, span]),
    ),
    replacements: all.flatMap(({ replacements }) => replacements),
    slots: all.flatMap(({ slots }) => slots),
    modelTests: modelTestsIn(codebase, modelIds),
    namedModelIds: [
      ...new Set(
        hinted(Hint.sizedModelId).flatMap((path) =>
          codebase.remember("model-ids", path, () => sizedIdsIn(codebase.textOf(path))),
        ),
      ),
    ],
    markerSearches,
    inertInterpolations: withText
      .flatMap((path) => codebase.summarise("inert", path, inertInterpolationsOf) ?? [])
      .filter(({ unimported }) => unimported === undefined || isExported(codebase, unimported)),
    usesTemplateEngine: codebase.productionSources.some((path) =>
      codebase.scanOf(path).specifiers.some((specifier) => TEMPLATE_ENGINE.test(specifier)),
    ),
    gaps: all.flatMap(({ gaps }) => gaps),
  };
}
