import type { Facts } from "../../facts/facts.js";
import { PromptwireError } from "../../model/errors.js";
import type { Snapshot } from "../../model/snapshot.js";
import { nearestNames } from "../../prose/nearest.js";

export interface Target {
  kind: "model" | "prompt" | "function";
  id: string;
}

const SOURCE_FILE = /(?<!\.d)\.[cm]?[jt]sx?$/;
/** No model id looks like a file, a path from here, a CONSTANT_NAME or a functionName. */
const FILE_NAME = /\.(?:txt|mdx?|mdc|prompt|prompty|hbs|handlebars|mustache|j2|jinja2?|njk|tmpl|xml|[cm]?[jt]sx?)$/i;
const CODE_NAME = /^\.{1,2}\/|^[A-Z]+(?:_[A-Z]+)+$|^[a-z]+(?:[A-Z][a-z]+)+$|^\w+Prompt$/;
const MOST_LISTED = 8;

const withoutExtension = (path: string): string => path.replace(/\.\w+$/, "");
const endsInPath = (path: string, tail: string): boolean => `/${path}`.endsWith(`/${tail}`);

/** What the user means by `target`. `spellings` are its readings as a path from the root, the likeliest first. */
export function resolveTarget(facts: Facts, target: string, spellings: readonly string[]): Target {
  const named = namedTargets(facts);
  const ids = [...named.keys()];
  const exact = spellings.find((spelling) => named.has(spelling));
  if (exact !== undefined) return named.get(exact)!;
  if (facts.settings.modelIds.includes(target)) return { kind: "model", id: target };

  const byTail = ids.filter((id) => endsInPath(id, target) || id.endsWith(`#${target}`));
  const file = spellings.find((spelling) => facts.snapshot.has(spelling));
  const inFile = ids.filter((id) => id.startsWith(`${file}#`));
  // A bare word that begins a model's name, such as "claude", is more likely a model than a constant.
  const isFamily = facts.settings.modelIds.some((id) => id.startsWith(`${target}-`));
  const bare = ids.filter(
    (id) => !id.includes("#") && spellings.includes(withoutExtension(id)) && target.includes("/"),
  );
  const matches = [inFile, isFamily ? [] : byTail, bare].find((found) => found.length > 0);
  if (matches) return named.get(theOnly(target, matches))!;

  if (target.includes("#")) {
    const candidates = idsInSources(facts.snapshot, target, spellings);
    if (candidates.length === 0) throw unknown("prompt or function", target, ids);
    const id = theOnly(target, candidates);
    return named.get(id) ?? { kind: "function", id };
  }
  if (file !== undefined && /[./]/.test(target)) {
    const remedy = SOURCE_FILE.test(file)
      ? `Name one of its functions, as ${file}#name.`
      : 'If it is one, list it under "prompts" in promptwire.config.json.';
    throw new PromptwireError(`${file} is not a known prompt. ${remedy}`);
  }
  if (FILE_NAME.test(target) || CODE_NAME.test(target)) throw unknown("prompt", target, ids);
  return { kind: "model", id: target };
}

/** A builder that is also a prompt is explained as a function, and a text constant as a prompt. */
function namedTargets({ model }: Facts): Map<string, Target> {
  const targets = new Map<string, Target>();
  for (const { id } of [...model.routers, ...model.builders]) targets.set(id, { kind: "function", id });
  for (const { id, kind } of model.prompts) {
    const isText = kind === "file" || kind === "constant";
    targets.set(id, { kind: isText ? "prompt" : "function", id });
  }
  return targets;
}

/** The ids that `path#name` could mean. The path may lack its first folders or its extension. */
export function idsInSources(snapshot: Snapshot, target: string, spellings: readonly string[]): string[] {
  const name = target.slice(target.lastIndexOf("#"));
  const paths = spellings.map((spelling) => spelling.slice(0, -name.length));
  const sources = snapshot.paths.filter((path) => SOURCE_FILE.test(path));
  const tail = target.slice(0, -name.length);
  const matches = [
    ...paths.map((wanted) => sources.filter((path) => path === wanted)),
    ...paths.map((wanted) => sources.filter((path) => withoutExtension(path) === wanted)),
    sources.filter((path) => endsInPath(path, tail) || endsInPath(withoutExtension(path), tail)),
  ].find((found) => found.length > 0);
  return (matches ?? []).map((path) => path + name);
}

function theOnly(target: string, ids: readonly string[]): string {
  if (ids.length === 1) return ids[0]!;
  const more = ids.length > MOST_LISTED ? ` and ${ids.length - MOST_LISTED} more` : "";
  throw new PromptwireError(`"${target}" could mean ${ids.slice(0, MOST_LISTED).join(", ")}${more}. Name one of them.`);
}

function unknown(what: string, target: string, ids: readonly string[]): PromptwireError {
  const nearest = nearestNames(target, ids);
  const remedy =
    nearest.length > 0 ? `Did you mean ${nearest.join(" or ")}?` : "`promptwire map` lists the known ones.";
  return new PromptwireError(`Unknown ${what} "${target}". ${remedy}`);
}
