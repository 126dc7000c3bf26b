import type { Death, Prompt } from "../model/prompt.js";

function reasonThrough(via: string, cause: Death["cause"], ownPath: string): string {
  const [path = via, name] = /^(.*\.\w+)#([\w$]+)$/.exec(via)?.slice(1) ?? [];
  const onlyTests = cause === "only-tests";
  if (name !== undefined) {
    const user = path === ownPath ? name : `${name} in ${path}`;
    return `it is used by ${user}, which ${onlyTests ? "only tests use" : "nothing live uses"}`;
  }
  if (path === ownPath) return onlyTests ? "only tests import its module" : "nothing live imports its module";
  return `its importer ${path} is dead${onlyTests ? ", reachable only from tests" : ""}`;
}

/** Why a dead prompt is dead, as a clause. Empty for any other prompt. */
export function deathReason({ death, span }: Prompt): string {
  if (!death) return "";
  if (death.via !== undefined) return reasonThrough(death.via, death.cause, span.path);
  switch (death.cause) {
    case "unread-member":
      return death.member?.isMethod
        ? `nothing in production code calls the method ${death.member.name}`
        : `nothing in production code reads the field ${death.member?.name}, which holds it`;
    case "unnamed":
      return death.skill === undefined ? "nothing in production code names it" : "its skill never names or links it";
    case "only-comments":
      return "only comments use it";
    case "only-tests":
      return "only tests use it";
    case "unused-binding":
      return "it is imported, but the binding is never used";
    case "dead-importer":
      return "its importer is dead";
  }
}
