import { defineRule, type Facts } from "../../src/rule-api.js";
import { indexBy, nameFinder } from "../../src/rule-api/names.js";

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, "");

/** Finds a prompt that has moved or changed its extension, or else a neighbour with a similar name. */
function nearestFileFinder(facts: Facts): (wanted: string) => string | undefined {
  const files = facts.model.prompts.filter(({ kind }) => kind === "file").map(({ id }) => id);
  const byName = new Map(Array.from(indexBy(files, nameOf), ([name, paths]) => [name, nameFinder(paths)]));
  const byFolder = new Map(
    Array.from(indexBy(files, folderOf), ([folder, paths]) => {
      const byStem = indexBy(paths, stemOf);
      return [folder, { byStem, find: nameFinder(byStem.keys()) }];
    }),
  );
  return (wanted) => {
    const { byStem, find } = byFolder.get(folderOf(wanted)) ?? {};
    const [similar = ""] = find?.(stemOf(wanted), 1) ?? [];
    const [moved] = byName.get(nameOf(wanted))?.(wanted, 1) ?? [];
    const neighbour = byStem?.get(similar)?.[0];
    return similar === stemOf(wanted) ? neighbour : (moved ?? neighbour);
  };
}

export default defineRule({
  id: "missing-prompt",
  severity: "error",
  summary: "An import or read of a prompt file that is not there, or differs in letter case",
  *check(facts) {
    if (facts.model.missing.length === 0) return;
    const nearestFile = nearestFileFinder(facts);
    for (const { span, wanted, otherCase, isFromType, isLogged } of facts.model.missing) {
      const shared = { span, identity: [nameOf(wanted)], anchor: nameOf(wanted) };
      if (otherCase !== undefined) {
        yield {
          ...shared,
          message: `${wanted} differs in letter case from ${otherCase}, so the prompt fails to load on Linux`,
          help: `spell the path as ${otherCase}`,
        };
        continue;
      }
      const outcome = isLogged
        ? "the failure is logged and the model goes without this prompt"
        : "loading this prompt fails";
      if (isFromType) {
        yield {
          ...shared,
          severity: "warning",
          message: `${wanted} does not exist, though the type of this name allows it; for that value ${outcome}`,
          label: "no file for one member of this type",
          cause: `${folderOf(wanted)} lacks files that a type in ${span.path} allows`,
          help: "add the file, or handle that value before the name is computed",
        };
        continue;
      }
      const nearest = nearestFile(wanted);
      yield {
        ...shared,
        severity: isLogged ? "warning" : undefined,
        message: `${wanted} does not exist, so ${outcome}`,
        label: "no such file",
        help:
          nearest === undefined
            ? "restore the file, or remove the code that loads it"
            : `did you mean ${nearest}? If not, restore the file or remove the code that loads it`,
      };
    }
  },
});
