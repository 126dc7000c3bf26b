import { PromptwireError } from "../../model/errors.js";
import type { Model } from "../../model/model.js";
import type { Check } from "../../model/results.js";
import type { RuleRun } from "./run-rules.js";
import type { Session, Tree } from "../session/session.js";

export interface Lint extends RuleRun {
  counts: Omit<Check["summary"], "hidden">;
  empty: boolean;
}

/** All findings of one tree. */
export async function lint(session: Session, tree: Tree, ids: readonly string[], base?: Tree): Promise<Lint> {
  const run = async (): Promise<Lint> => {
    const own = await session.factsOf(tree);
    const facts = base ? { ...own, base: await session.factsOf(base) } : own;
    session.progress(`Checking ${tree.name}`);
    const { runRules } = await import("./run-rules.js");
    const { prompts, routers, builders, requests, gaps } = facts.model;
    const counts = {
      prompts: prompts.length,
      routers: routers.length,
      builders: builders.length,
      requests: requests.length,
      resolved: requests.filter(({ resolved }) => resolved === "fully").length,
      gaps: gaps.length,
      files: tree.snapshot.paths.length,
    };
    return {
      ...runRules(facts, await session.rules.load(ids), session.rules.ids),
      counts,
      empty: isEmpty(facts.model),
    };
  };
  // A custom rule may depend on anything.
  const trees = base ? [tree, base] : [tree];
  const result = await (session.rules.custom.length > 0 ? run() : session.remember(["lint", ids], trees, run));
  for (const rule of result.unfinished) {
    session.notice(`The rule ${rule} gave up on conditions too intricate to solve, and may have missed findings.`);
  }
  return result;
}

export function isEmpty({ prompts, missing, routers, builders, requests, tools }: Model): boolean {
  return [prompts, missing, routers, builders, requests, tools].every((found) => found.length === 0);
}

export async function noPrompts(session: Session, tree: Tree): Promise<PromptwireError> {
  const [gap] = (await session.factsOf(tree)).model.gaps;
  return new PromptwireError(
    `No prompts found in ${tree.name} of ${session.scope.root}. Run promptwire in an agent's repository, ` +
      'or name its prompt files under "prompts" in promptwire.config.json.' +
      (gap ? ` ${gap.path} could not be analysed: ${gap.reason}` : ""),
  );
}
