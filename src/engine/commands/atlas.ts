import { basename } from "node:path";
import type { Atlas } from "../../model/atlas.js";
import { redactDeep } from "../findings/redact-deep.js";
import { withSources } from "../findings/sources.js";
import { lint } from "../rules/lint.js";
import { isReported } from "../session/scope.js";
import { Session } from "../session/session.js";
import { narrowedMap } from "./map.js";
import { checkOptions, type MapOptions } from "./options.js";

export async function atlas(options: MapOptions = {}): Promise<Atlas> {
  checkOptions(options, ["paths"]);
  return Session.run(options, async (session) => {
    const tree = session.ours();
    const isShown = ({ path }: { path: string }): boolean => isReported(session.scope, path);
    const map = await narrowedMap(session, tree);
    const { found } = await lint(session, tree, session.rules.chosen(tree.settings));
    const findings = found.filter(isShown).map(({ finding }) => finding);
    const { lineOf } = withSources(session, tree, findings);
    const { atlasDetails } = await import("../../facts/atlas.js");
    const details = atlasDetails(await session.factsOf(tree), { findings, isShown, lineOf });
    return { ...redactDeep({ name: basename(session.scope.root), ...details }), map };
  });
}
