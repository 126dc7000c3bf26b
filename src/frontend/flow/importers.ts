import type { Workspace } from "../evaluator/workspace.js";
import type { Codebase, Importer } from "../modules/codebase.js";
import type { RecordingWorkspace } from "./workspace.js";

/** Like `workspace.remember`, for an evaluation that may also ask who imports a declaration. */
export function rememberWithImporters<Result>(
  codebase: Codebase,
  workspace: RecordingWorkspace,
  [kind, path, detail]: [kind: string, path: string, detail: unknown],
  evaluate: (workspace: Workspace) => Result,
): Result {
  const run = (): { result: Result; asked: [path: string, name: string, answer: string][] } => {
    const asked = new Map<string, [string, string, string]>();
    const importersOf = (module: string, name: string): Importer[] => {
      const importers = codebase.importersOf(module, name);
      asked.set(`${module}#${name}`, [module, name, JSON.stringify(importers)]);
      return importers;
    };
    const result = evaluate(Object.assign(workspace, { importersOf }));
    return { result, asked: [...asked.values()] };
  };
  const { result, asked } = workspace.remember(kind, path, detail, run);
  const isCurrent = asked.every(
    ([module, name, answer]) => JSON.stringify(codebase.importersOf(module, name)) === answer,
  );
  return isCurrent ? result : run().result;
}
