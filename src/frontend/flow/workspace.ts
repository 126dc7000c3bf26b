import type { Memo } from "../../model/memo.js";
import type { Prompt } from "../../model/prompt.js";
import type { Codebase, Importer } from "../modules/codebase.js";
import type { Workspace } from "../evaluator/workspace.js";
import { isSource, isTextFile } from "../modules/file-roles.js";
import { Flag } from "../modules/scan.js";
import { Hint, hintsOf } from "./checks/hints.js";
import { sentTextsIn, withSentTexts } from "../inventory/text/prompt-sites.js";
import { keyOfSent } from "../inventory/text/sent-sites.js";

type Question =
  | [kind: "content" | "prompt" | "holds" | "fills", path: string]
  | [kind: "resolve" | "exports" | "importers", path: string, name: string];

/** The questions that an evaluation asked, with the answers that it got. */
type Dependencies = [question: Question, answer: string][];

function mayExport(codebase: Codebase, path: string, name: string): boolean {
  const text = codebase.textOf(path);
  return text.includes(name) || text.includes("export *");
}

/** A view for following everything from one function. Any text file that the function loads counts as a prompt. */
export function openWorkspace(codebase: Codebase): Workspace {
  return {
    parse: (path) => codebase.parse(path),
    resolve: (from, specifier) => codebase.resolve(from, specifier),
    promptText: (path) => (isTextFile(path) && codebase.textOf(path)) || undefined,
    holdsPrompts: () => true,
    holdsFillers: () => true,
    mayExport: (path, name) => mayExport(codebase, path, name),
  };
}

/** The evaluator's view of a codebase. It notes what it is asked, so that a result can be reused while the answers hold. */
export class RecordingWorkspace implements Workspace {
  private asked = new Map<string, Dependencies[number]>();
  private readonly promptFiles: Map<string, string>;
  private readonly holders: Set<string>;

  constructor(
    private readonly codebase: Codebase,
    prompts: readonly Prompt[],
    private readonly memo?: Memo,
  ) {
    const files = prompts.filter(({ kind }) => kind === "file");
    this.promptFiles = new Map(files.map(({ id, text }) => [id, text]));
    const namers = new Set(files.flatMap(({ loaders }) => loaders.map(({ span }) => span.path)));
    // One module may give a file's name to another that reads it.
    const readers = [...namers]
      .flatMap((path) => codebase.modulesImportedBy(path))
      .filter((path) => isSource(path) && codebase.scanOf(path).flags & Flag.reads);
    this.holders = new Set([...prompts.map(({ span }) => span.path), ...namers, ...readers]);
  }

  /** The result of evaluating a file, from an earlier run if the file and all that it asked about are the same. */
  remember<Result>(kind: string, path: string, detail: unknown, evaluate: () => Result): Result {
    const { memo } = this;
    const key = memo ? JSON.stringify([path, this.codebase.snapshot.contentKey(path), detail]) : "";
    const stored = memo?.get<{ result: Result; dependencies: Dependencies }>(kind, key);
    if (stored?.dependencies.every(([question, answer]) => this.answer(question) === answer)) return stored.result;
    this.asked = new Map();
    const result = evaluate();
    memo?.set(kind, key, { result, dependencies: [...this.asked.values()] });
    return result;
  }

  parse(path: string): ReturnType<Workspace["parse"]> {
    this.ask(["content", path]);
    const file = this.codebase.parse(path);
    return file && withSentTexts(this.codebase, file);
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

  holdsFillers(path: string): boolean {
    return this.ask(["fills", path]) === "true";
  }

  mayExport(path: string, name: string): boolean {
    return this.ask(["exports", path, name]) === "true";
  }

  importersOf(path: string, name: string): Importer[] {
    return JSON.parse(this.ask(["importers", path, name])) as Importer[];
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
        return codebase.snapshot.has(path)
          ? codebase.snapshot.contentKey(path) + keyOfSent(sentTextsIn(codebase, path))
          : "";
      case "prompt":
        return this.promptFiles.has(path) ? codebase.snapshot.contentKey(path) : "";
      case "holds":
        return String(this.holders.has(path));
      case "fills":
        return String(codebase.productionFiles.has(path) && (hintsOf(codebase, path) & Hint.filler) !== 0);
      case "resolve":
        return codebase.resolve(path, question[2]) ?? "";
      case "importers":
        return JSON.stringify(codebase.importersOf(path, question[2]));
      case "exports":
        return String(mayExport(codebase, path, question[2]));
    }
  }
}
