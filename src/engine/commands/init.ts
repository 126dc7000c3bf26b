import { existsSync, lstatSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { CONFIG_FILE } from "../../config/settings.js";
import { PromptwireError } from "../../model/errors.js";
import type { SetUp } from "../../model/results.js";
import { packageRoot } from "../../package-root.js";
import { formatBaseline } from "../findings/baseline.js";
import { lint, noPrompts } from "../rules/lint.js";
import { Session } from "../session/session.js";
import { writeAtomically } from "../storage/atomic-write.js";
import type { MapOptions, RuleOptions } from "./options.js";

const BASELINE_FILE = "promptwire-baseline.json";
const SCHEMA = "data/config.schema.json";
const AS_DEPENDENCY = "./node_modules/promptwire";

/** Writes a configuration, and a baseline of today's findings, at the root. */
export function init(options: MapOptions & RuleOptions): Promise<SetUp> {
  return Session.run(options, async (session) => {
    const { root } = session.scope;
    refuseToOverwrite(root, CONFIG_FILE);
    const tree = session.ours();
    if (tree.settings.source !== undefined) throw alreadySetUp(`${tree.settings.source} holds a configuration`);
    refuseToOverwrite(root, BASELINE_FILE);

    const { found, empty } = await lint(session, tree, session.rules.chosen(tree.settings));
    if (empty) throw await noPrompts(session, tree);

    const isDependency = existsSync(join(root, AS_DEPENDENCY, SCHEMA));
    const home = isDependency ? AS_DEPENDENCY : relative(root, packageRoot).replaceAll(sep, "/") || ".";
    const config = { $schema: `${home}/${SCHEMA}`, baseline: BASELINE_FILE };
    // In this order, no configuration ever names a baseline that is not there.
    writeAtomically(join(root, BASELINE_FILE), formatBaseline(found));
    writeAtomically(join(root, CONFIG_FILE), `${JSON.stringify(config, undefined, 2)}\n`);
    return {
      root,
      config: CONFIG_FILE,
      baseline: BASELINE_FILE,
      isDependency,
      findings: found.map(({ finding }) => finding),
    };
  });
}

function refuseToOverwrite(root: string, file: string): void {
  if (lstatSync(join(root, file), { throwIfNoEntry: false })) throw alreadySetUp(`${file} already exists`);
}

function alreadySetUp(cause: string): PromptwireError {
  return new PromptwireError(
    `${cause}, and init never overwrites. To accept today's findings, set "baseline" in the configuration ` +
      "and run `promptwire --update-baseline`.",
  );
}
