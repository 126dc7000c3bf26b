import { basename } from "node:path";
import type { Atlas } from "../../model/atlas.js";
import { redactDeep } from "../findings/redact-deep.js";
import { lint } from "../rules/lint.js";
import { isReported } from "../session/scope.js";
import { Session } from "../session/session.js";
import { narrowedMap } from "./map.js";
import { checkOptions, type MapOptions } from "./options.js";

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
