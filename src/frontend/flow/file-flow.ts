import { Printer } from "../../logic/print.js";
import type { Flow, Router } from "../../model/flow.js";
import type { Gap } from "../../model/span.js";
import { ts, type TS } from "../compiler.js";
import { type Evaluation, evaluateRoot, withinBudget } from "../evaluator/evaluate-root.js";
import type { Reach } from "../evaluator/machine.js";
import { contains, isFunction } from "../evaluator/syntax.js";
import { optionsOf, promptOf, promptsIn } from "../evaluator/values.js";
import type { Workspace } from "../evaluator/workspace.js";
import { spanOf } from "../spans.js";
import { builderOf } from "./builders.js";
import { callsOf } from "./call-sites.js";
import { bareNameOf, idOf, nameNodeOf, ownerOf, promptAround } from "./functions.js";
import { outputsOf, piecesOf } from "./pieces.js";
import { followFor, isPlainText, rootsOf } from "./roots.js";
import { routerOf, stagesOf } from "./routers.js";
import { survivingSlots } from "./slots.js";

/** Why a file is evaluated. */
export interface Assignment {
  carriers: string[];
  reads: number[];
  fillers: boolean;
  /** Top-level declarations that are dead, so that no model gets what they emit. */
  dead: string[];
}

export interface FileFlow extends Pick<Flow, "routers" | "builders" | "calls" | "replacements" | "slots"> {
  gaps: Gap[];
  /** The top-level declarations that give prompts to whoever uses them. */
  givers: string[];
}

const SAME_FILE_ROUNDS = 3;
const STAGE_DEPTH_LIMIT = 3;

class FileEvaluation {
  readonly flow: FileFlow = { routers: [], builders: [], calls: [], replacements: [], slots: [], gaps: [], givers: [] };
  readonly carriers: Set<string>;
  /** Nested functions that their parent calls, whose text is shown there. */
  private readonly inlined = new Set<TS.Node>();

  constructor(
    private readonly workspace: Workspace,
    carriers: readonly string[],
  ) {
    this.carriers = new Set(carriers);
  }

  add(node: TS.Node, follow: Reach["follow"]): void {
    this.attempt(node, follow, (evaluation, printer) => {
      const { m } = evaluation;
      const id = idOf(node);
      const pieces = piecesOf(m, outputsOf(evaluation));
      const router = routerOf(evaluation, printer);
      const builder = this.inlined.has(node) ? undefined : builderOf(m, printer, pieces);
      for (const { callee } of m.trace.calls)
        if (contains(node, callee.node) && callee.node !== node) this.inlined.add(callee.node);
      if (router) this.addRouter(router, evaluation, 0);
      if (builder) this.flow.builders.push(builder);
      this.flow.calls.push(...callsOf(m));
      this.flow.replacements.push(...m.trace.replacements.map((replacement) => ({ ...replacement, within: id })));
      // A constant that holds a template has not handed it on yet.
      const handedOn = isFunction(node) ? pieces : pieces.filter(({ output }) => !output.isReturned);
      this.flow.slots.push(...survivingSlots(m, printer, handedOn));
      if (router || builder) this.flow.gaps.push(...m.trace.gaps);
      if (router || givesPrompts(evaluation)) this.addGiver(node);
    });
  }

  private addGiver(node: TS.Node): void {
    const [name, owner] = [bareNameOf(node), ownerOf(node)];
    this.carriers.add(name);
    const isMember = ts.isClassElement(node) || ts.isObjectLiteralElement(node) || ts.isPropertyAssignment(node.parent);
    if (owner === undefined || (owner !== name && !isMember && owner !== "default")) return;
    if (isMember) this.carriers.add(`${owner}.${name}`);
    if (!isMember || !ts.isClassElement(node) || ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Static)
      this.flow.givers.push(owner);
  }

  private addRouter(router: Router, { m }: Evaluation, depth: number): void {
    this.flow.routers.push(router);
    for (const stage of depth < STAGE_DEPTH_LIMIT ? stagesOf(m) : []) {
      router.stages.push(idOf(stage));
      if (this.flow.routers.some(({ id }) => id === idOf(stage))) continue;
      this.attempt(stage, "tests", (evaluation, printer) => {
        const first = routerOf(evaluation, printer, true);
        if (first) this.addRouter(first, evaluation, depth + 1);
        this.flow.gaps.push(...evaluation.m.trace.gaps);
      });
    }
  }

  private attempt(
    node: TS.Node,
    follow: Reach["follow"],
    read: (evaluation: Evaluation, printer: Printer) => void,
  ): void {
    const outcome = withinBudget(() => {
      const evaluation = evaluateRoot(this.workspace, node, { follow, carriers: this.carriers });
      read(evaluation, new Printer(evaluation.m.logic));
      return {};
    });
    if (!("failure" in outcome)) return;
    const { path, line } = spanOf(nameNodeOf(node));
    this.flow.gaps.push({ path, line, reason: `${bareNameOf(node)} is not analysed: ${String(outcome.failure)}` });
  }
}

/** Whether the result is prompt text or, for a constant, a table of it. A tool with a description is neither. */
function givesPrompts({ m, result }: Evaluation): boolean {
  return optionsOf(result).some(({ value }) => {
    if (value.kind === "object" && promptOf(value) === undefined)
      return !isFunction(m.root) && promptsIn([value]).length > 1;
    const isOwnWords =
      (value.kind === "text" || value.kind === "list") && isFunction(m.root) && promptAround(m.root) !== undefined;
    return isOwnWords || promptsIn([value]).length > 0;
  });
}

/** Evaluates the functions of a file that touch prompts. */
export function flowOfFile(
  workspace: Workspace,
  path: string,
  { carriers, reads, fillers, dead }: Assignment,
): FileFlow {
  const evaluation = new FileEvaluation(workspace, carriers);
  const file = workspace.parse(path);
  const done = new Set<TS.Node>();
  for (let round = 0, known = -1; file && round < SAME_FILE_ROUNDS && evaluation.carriers.size > known; round += 1) {
    const before = new Set(evaluation.carriers);
    for (const root of rootsOf(file, { carriers: before, reads, fillers })) {
      if (done.has(root.node) || isPlainText(root) || dead.includes(ownerOf(root.node) ?? "")) continue;
      done.add(root.node);
      evaluation.add(root.node, followFor(root));
    }
    known = before.size;
    // Another walk of the file is needed only if a new name is used in it.
    const isUsed = (name: string): boolean =>
      !before.has(name) && file.text.indexOf(name) !== file.text.lastIndexOf(name);
    if (![...evaluation.carriers].some(isUsed)) break;
  }
  return evaluation.flow;
}
