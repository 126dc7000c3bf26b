import type { Codebase } from "../../modules/codebase.js";
import { isComponentFile, isInBuildFolder, isInRouteFolder, isSource } from "../../modules/file-roles.js";
import { stringsIn } from "../../modules/manifests.js";
import { folderOf, foldersAbove, joinPath, nameOf } from "../../modules/paths.js";
import { Flag, filesNamedIn } from "../../modules/scan.js";
import { isInertFile } from "../paths/outside-files.js";

const ENTRY_NAME =
  /^(?:index|main|mod|cli|bin|app|server|worker|extension|plugin|preload|background|handler|lambda|run|start|route|page|layout|middleware|instrumentation|\+[\w.]+|entry[\w.-]*|.+[.-](?:config|entry|worker|main|cli))\.\w+$/i;
/** Where web frameworks start an application. */
const APP_ROOT = /^(?:client|router|root|renderer|ssr|popup|sidepanel)\.[jt]sx$/i;
/** Hosts, frameworks and people run the files of these folders by their place. */
const ENTRY_FOLDER =
  /(?:^|\/)(?:\.[\w-]+|bin|scripts?|examples?|samples?|demos?|cookbook|templates|evals?|benchmarks?|pages|routes|migrations|convex)\/|(?:^|\/)(?:api|functions|plugins?|extensions|hooks\/bundled|skills)\/(?:[^/]+\/(?:scripts\/)?)?[^/]+$/;
/** A default export, which is how hosts take a plugin, or the signs of a script. */
const RUNS_ALONE =
  /export default|\bas default\b|module\.exports ?=|import\.meta\.main|require\.main ?==|process\.argv|^(?:await |(?:void )?(?:main|run|start)\(|\(async )/m;
const ROUTE_NAME = /^(?:route|page|layout|\+[\w.]+)\.\w+$/;
const FROM_SOURCES = /(?:^|\/)src\/(?:.*\/)?(?:api|functions|plugins?|extensions|skills|templates)\//;

/** The scripts that a path in `from` can mean, when it is not known what the path is relative to. */
export function scriptsNamed(codebase: Codebase, from: string, mention: string): string[] {
  const { resolver } = codebase;
  const tail = mention.replace(/^.*[}$*][^/]*\/|^(?:\.{0,2}\/)+/, "");
  for (const place of [
    joinPath(folderOf(from), mention),
    ...foldersAbove(from).map((folder) => joinPath(folder, tail)),
  ]) {
    const file = resolver.fileAt(place);
    if (file !== undefined) return [file];
  }
  let rest = tail.replace(/^(?:.*\/)?(?:dist|out|build)\//, "");
  let found = resolver.endingIn(rest);
  // An absolute path starts with wherever the repository is mounted or installed.
  while (found.length === 0 && /^[/~]/.test(mention) && rest.split("/").length > 2) {
    rest = rest.slice(rest.indexOf("/") + 1);
    found = resolver.endingIn(rest);
  }
  return found.length <= 3 ? found : [];
}

/** A web framework calls a route by its place, even if a page also imports something from it. */
function isRoute(codebase: Codebase, path: string): boolean {
  return (
    isInRouteFolder(path) && (ROUTE_NAME.test(nameOf(path)) || (codebase.scanOf(path).flags & Flag.handlers) !== 0)
  );
}

function manifestEntries(codebase: Codebase): string[] {
  return [...codebase.manifests.packages.values()].flatMap(({ folder, manifest }) => {
    const { main, module, browser, bin, source, exports, scripts } = manifest;
    const targets = stringsIn([main, module, browser, bin, source, exports]).filter((target) => !target.includes("*"));
    const words = stringsIn(scripts).flatMap((script) => script.split(/[\s"'=]+/).filter((word) => word.includes("/")));
    const named = stringsIn(scripts).flatMap((script) => Array.from(filesNamedIn(script), (it) => it.path));
    return [...targets, ...words, ...named].flatMap(
      (target) => codebase.resolver.fileAt(joinPath(folder, target)) ?? [],
    );
  });
}

/** Marks that only count for a module that nothing imports: an imported `index.ts` is a barrel, not a program. */
function looksLikeEntry(codebase: Codebase, path: string): boolean {
  if (codebase.modulesImporting(path).some((importer) => importer !== path)) return false;
  // A bundler emits only what it was asked for, and its output is not the place to delete anything.
  if (
    isInBuildFolder(path) ||
    ENTRY_NAME.test(nameOf(path)) ||
    APP_ROOT.test(nameOf(path)) ||
    codebase.remember("runs", path, () => RUNS_ALONE.test(codebase.textOf(path)))
  )
    return true;
  if (/prompt/i.test(nameOf(path)) && !/(?:^|\/)(?:\.|(?:scripts?|examples?|convex)\/)/.test(path)) return false;
  return (ENTRY_FOLDER.test(path) && !FROM_SOURCES.test(path)) || codebase.manifests.packages.has(folderOf(path));
}

/** The modules that something outside the import graph runs, as far as manifests, names and the text scan show. */
export function entriesOf(codebase: Codebase, isConfigured: (path: string) => boolean): Set<string> {
  const entries = new Set(manifestEntries(codebase));
  for (const path of codebase.modules) {
    const { flags, mentions } = codebase.scanOf(path);
    const isMarked = flags & (Flag.shebang | Flag.mainGuard) || isComponentFile(path) || isConfigured(path);
    if (isMarked || isRoute(codebase, path) || looksLikeEntry(codebase, path)) entries.add(path);
    if (isInertFile(path)) continue;
    for (const mention of mentions) {
      if (!isSource(mention) || /[*{}]|^\.\w+$/.test(nameOf(mention))) continue;
      for (const script of scriptsNamed(codebase, path, mention)) if (script !== path) entries.add(script);
    }
  }
  // With no entry at all, a package is run in a way that the repository does not show.
  const homeOf = (path: string): string => codebase.manifests.packageOf(path)?.folder ?? "";
  const started = new Set(
    Array.from(entries, (path) => (isSource(path) && !/\.config\.\w+$/.test(path) ? homeOf(path) : undefined)),
  );
  for (const path of codebase.modules) {
    if (codebase.modulesImporting(path).length === 0 && !started.has(homeOf(path))) entries.add(path);
  }
  return entries;
}
