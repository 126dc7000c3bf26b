import { defineRule, keyOfSpan, listSome } from "../../src/rule-api.js";
import { groupBy } from "../../src/rule-api/shipping.js";

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export default defineRule({
  id: "unpackaged-prompt",
  severity: "warning",
  summary: "A published package reads a prompt at run time that it does not ship",
  *check(facts) {
    for (const group of groupBy(facts.model.unpackaged, ({ read, cause }) => `${keyOfSpan(read)} ${cause}`)) {
      const [{ path, read, manifest, cause }] = group;
      const [subject, them] =
        group.length === 1 ? [path, "it"] : [`the ${group.length} prompts that are read here`, "them"];
      const isLeftOut = cause === "left-out";
      const reason = isLeftOut ? `npm does not pack ${them}` : `the build does not copy ${them} beside the built code`;
      yield {
        span: read,
        message: `once the package is installed, no model receives ${subject}: ${reason}`,
        label: "read at run time",
        help: isLeftOut
          ? `list ${them} under "files" in ${manifest.path}, or copy ${them} in the build to where the code looks`
          : `copy ${them} in the build, or import ${them} as text so that the bundle holds ${them}`,
        details: group.length > 1 ? [listSome(group.map((it) => it.path))] : undefined,
        related: [{ span: manifest, message: "the package's contents are decided here" }],
        cause: isLeftOut ? `${manifest.path} leaves them out` : `the build of ${manifest.path} does not copy them`,
        identity: [nameOf(path)],
        anchor: nameOf(path),
      };
    }
  },
});
