import type { Prompt } from "../../model/prompt.js";
import type { Codebase } from "../codebase.js";
import type { Workspace } from "../evaluator/workspace.js";
import { Hint } from "./hints.js";

type Question =
  [kind: "content" | "prompt" | "holds", path: string] | [kind: "resolve" | "exports", path: string, name: string];

/** The questions that an evaluation asked, with the answers that it got. */
export type Dependencies = [question: Question, answer: string][];

/** The evaluator's view of a codebase. It notes what it is asked, so that a result can be reused while the answers hold. */
export class RecordingWorkspace implements Workspace {
  private asked = new Map<string, Dependencies[number]>();
  private readonly promptFiles: Map<string, string>;
  private readonly holders: Set<string>;

  constructor(
    private readonly codebase: Codebase,
    prompts: readonly Prompt[],
  ) {
    const files = prompts.filter(({ kind }) => kind === "file");
    this.promptFiles = new Map(files.map(({ id, text }) => [id, text]));
    this.holders = new Set([
      ...prompts.map(({ span }) => span.path),
      ...files.flatMap(({ loaders }) => loaders.map(({ span }) => span.path)),
    ]);
  }

  /** Runs an evaluation, and gives what it depended on. */
  record<Result>(evaluate: () => Result): { result: Result; dependencies: Dependencies } {
    this.asked = new Map();
    const result = evaluate();
    return { result, dependencies: [...this.asked.values()] };
  }

  stillHold(dependencies: Dependencies): boolean {
    return dependencies.every(([question, answer]) => this.answer(question) === answer);
  }

  parse(path: string): ReturnType<Workspace["parse"]> {
    this.ask(["content", path]);
    return this.codebase.parse(path);
  }

  resolve(from: string, specifier: string): string | undefined {
    return this.ask(["resolve", from, specifier]) || undefined;
  }

  promptText(path: string): string | undefined {
    this.ask(["prompt", path]);
    return this.promptFiles.get(path);
  }

  holdsPrompts(path: string): boolean {
    return this.ask(["holds", path]) === "true";
  }

  mayExport(path: string, name: string): boolean {
    return this.ask(["exports", path, name]) === "true";
  }

  private ask(question: Question): string {
    const key = question.join("\0");
    let entry = this.asked.get(key);
    if (!entry) this.asked.set(key, (entry = [question, this.answer(question)]));
    return entry[1];
  }

  private answer(question: Question): string {
    const { codebase } = this;
    const [, path] = question;
    switch (question[0]) {
      case "content":
        return codebase.snapshot.has(path) ? codebase.snapshot.contentKey(path) : "";
      case "prompt":
        return this.promptFiles.has(path) ? codebase.snapshot.contentKey(path) : "";
      case "holds":
        return String(
          this.holders.has(path) ||
            (codebase.productionFiles.has(path) && (codebase.hintsOf(path) & Hint.filler) !== 0),
        );
      case "resolve":
        return codebase.resolve(path, question[2]) ?? "";
      case "exports": {
        const text = codebase.textOf(path);
        return String(text.includes(question[2]) || text.includes("export *"));
      }
    }
  }
}
