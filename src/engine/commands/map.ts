import { basename } from "node:path";
import type { Atlas, PromptMap } from "../../model/results.js";
import { isEmpty, lint, noPrompts } from "../rules/lint.js";
import { checkOptions, type MapOptions } from "./options.js";
import { redactDeep } from "../findings/redact-deep.js";
import { checkPathsExist, isReported } from "../session/scope.js";
import { Session, type Tree } from "../session/session.js";

/** Everything found: prompts, routers, builders, and what could not be analysed. */
export async function map(options: MapOptions = {}): Promise<PromptMap> {
  checkOptions(options, ["paths"]);
  return Session.run(options, (session) => narrowedMap(session, session.ours()));
}

export async function atlas(options: MapOptions = {}): Promise<Atlas> {
  checkOptions(options, ["paths"]);
  return Session.run(options, async (session) => {
    const tree = session.ours();
    const shown = ({ path }: { path: string }): boolean => isReported(session.scope, path);
    const narrowed = await narrowedMap(session, tree);
    const { found } = await lint(session, tree, session.rules.chosen(tree.settings));
    const facts = await session.factsOf(tree);
    const { copyGroups } = await import("../../facts/copies.js");
    const details = redactDeep({
      name: basename(session.scope.root),
      copies: copyGroups(facts)
        .filter(({ copies }) => copies.some(shown))
        .map(({ title, copies }) => ({
          title,
          copies: copies.map(({ prompt, path, line, text }) => ({ prompt, path, line, text })),
        })),
      texts: facts.model.prompts
        .filter(({ span }) => shown(span))
        .map(({ id, kind, text, span, owner, sourceLines }) => ({
          prompt: id,
          text,
          endLine:
            kind === "file" ? text.split("\n").length : (owner?.span.endLine ?? sourceLines?.at(-1) ?? span.endLine),
        })),
      routers: facts.model.routers.filter(({ span }) => shown(span)),
      modelIds: tree.settings.modelIds,
    });
    return { ...details, map: narrowed, findings: found.filter(shown).map(({ finding }) => finding) };
  });
}

async function narrowedMap(session: Session, tree: Tree): Promise<PromptMap> {
  checkPathsExist(session.scope, [tree.snapshot]);
  const whole = await session.remember(["map"], [tree], async () => {
    const facts = await session.factsOf(tree);
    if (isEmpty(facts.model)) throw await noPrompts(session, tree);
    return redactDeep((await import("../../facts/map.js")).mapOf(facts));
  });
  const shown = ({ path }: { path: string }): boolean => isReported(session.scope, path);
  return {
    ...whole,
    prompts: whole.prompts.filter(shown),
    routers: whole.routers.filter(shown),
    builders: whole.builders.filter(shown),
    gaps: whole.gaps.filter(shown),
  };
}
