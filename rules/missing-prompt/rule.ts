import { defineRule, nearestNames, type Facts } from "../../src/rule-api.js";

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
const stemOf = (path: string): string => nameOf(path).replace(/\.\w+$/, "");

/** A prompt that has moved or changed its extension, or else a neighbour with a similar name. */
function nearestFile(facts: Facts, wanted: string): string | undefined {
  const files = facts.model.prompts.filter(({ kind }) => kind === "file").map(({ id }) => id);
  const neighbours = files.filter((path) => folderOf(path) === folderOf(wanted));
  const [similar] = nearestNames(stemOf(wanted), neighbours.map(stemOf), 1);
  const [moved] = nearestNames(
    wanted,
    files.filter((path) => nameOf(path) === nameOf(wanted)),
    1,
  );
  const neighbour = neighbours.find((path) => stemOf(path) === similar);
  return similar === stemOf(wanted) ? neighbour : (moved ?? neighbour);
}

export default defineRule({
  id: "missing-prompt",
  severity: "error",
  summary: "An import or read of a prompt file that is not there, or differs in letter case",
  *check(facts) {
    for (const { span, wanted, otherCase } of facts.model.missing) {
      const shared = { span, identity: [nameOf(wanted)], anchor: nameOf(wanted) };
      if (otherCase !== undefined) {
        yield {
          ...shared,
          message: `${wanted} differs in letter case from ${otherCase}, so the prompt fails to load on Linux`,
          help: `spell the path as ${otherCase}`,
        };
        continue;
      }
      const nearest = nearestFile(facts, wanted);
      yield {
        ...shared,
        message: `${wanted} does not exist, so loading this prompt fails`,
        label: "no such file",
        help:
          nearest === undefined
            ? "restore the file, or remove the code that loads it"
            : `did you mean ${nearest}? If not, restore the file or remove the code that loads it`,
      };
    }
  },
});
